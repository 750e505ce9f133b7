package main

import (
	"context"

	"github.com/juju/juju/cloudconfig/instancecfg"
	"github.com/juju/juju/environs"
	envcontext "github.com/juju/juju/environs/context"
	"github.com/juju/juju/provider/manual"
)

const (
	cloudType         = "lab"
	bootstrapInstance = manual.BootstrapInstanceId
)

type (
	baseProvider = manual.ManualProvider
	callContext  = envcontext.ProviderCallContext
)

var finishInstanceConfig = instancecfg.FinishInstanceConfig

func (p labProvider) Open(ctx context.Context, args environs.OpenParams) (environs.Environ, error) {
	base, err := p.baseProvider.Open(ctx, args)
	if err != nil {
		return nil, err
	}
	return extend(base, args), nil
}
