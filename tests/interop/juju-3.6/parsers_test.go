package server

import (
	"errors"
	"fmt"
	"strings"

	"github.com/juju/charm/v12"
	"github.com/juju/juju/core/base"
	"github.com/juju/juju/core/constraints"
	"github.com/juju/juju/core/crossmodel"
	"github.com/juju/juju/core/instance"
	"github.com/juju/juju/storage"
	"github.com/juju/names/v5"
)

// parser reads text with Juju's own code, for the Rust tests to compare theirs with.
type parser func(text string) (any, error)

var errInvalid = errors.New("not valid")

// parseAll gives each input's reading, or nil where Juju refuses it.
func parseAll(request struct {
	Parser string
	Inputs []string
}) ([]any, error) {
	parse, found := parsers[request.Parser]
	if !found {
		return nil, fmt.Errorf("there is no parser %q", request.Parser)
	}
	readings := make([]any, len(request.Inputs))
	for i, text := range request.Inputs {
		if reading, err := parse(text); err == nil {
			readings[i] = reading
		}
	}
	return readings, nil
}

var parsers = map[string]parser{
	"tag": func(text string) (any, error) {
		tag, err := names.ParseTag(text)
		if err != nil {
			return nil, err
		}
		return []string{tag.Kind(), tag.Id()}, nil
	},
	"action":           id(names.IsValidAction, names.NewActionTag),
	"application":      id(names.IsValidApplication, names.NewApplicationTag),
	"applicationoffer": id(names.IsValidApplicationOffer, names.NewApplicationOfferTag),
	"caasmodel":        id(names.IsValidCAASModel, names.NewCAASModelTag),
	"cloud":            id(names.IsValidCloud, names.NewCloudTag),
	"cloudcred":        id(names.IsValidCloudCredential, names.NewCloudCredentialTag),
	"controller":       prefixed("controller-"),
	"environment":      id(names.IsValidEnvironment, names.NewEnvironTag),
	"filesystem":       id(names.IsValidFilesystem, names.NewFilesystemTag),
	"ipaddress":        id(names.IsValidIPAddress, names.NewIPAddressTag),
	"machine":          id(names.IsValidMachine, names.NewMachineTag),
	"model":            id(names.IsValidModel, names.NewModelTag),
	"operation":        id(names.IsValidOperation, names.NewOperationTag),
	"payload":          prefixed("payload-"),
	"relation":         id(names.IsValidRelation, names.NewRelationTag),
	"space":            id(names.IsValidSpace, names.NewSpaceTag),
	"storage":          id(names.IsValidStorage, names.NewStorageTag),
	"subnet":           id(names.IsValidSubnet, names.NewSubnetTag),
	"unit":             id(names.IsValidUnit, names.NewUnitTag),
	"user":             id(names.IsValidUser, names.NewUserTag),
	"volume":           id(names.IsValidVolume, names.NewVolumeTag),

	"model name": valid(names.IsValidModelName),
	// The CLI's check of a relation's end is private, and made of these two.
	"endpoint": valid(func(text string) bool {
		return names.IsValidApplication(text) || names.IsValidRelation(text) && !strings.Contains(text, " ")
	}),
	"constraints": func(text string) (any, error) {
		value, err := constraints.Parse(text)
		return []any{value, value.String()}, err
	},
	"placement": func(text string) (any, error) {
		placement, err := instance.ParsePlacement(text)
		if errors.Is(err, instance.ErrPlacementScopeMissing) {
			// What the CLI does with a directive that is meant for the cloud.
			return instance.ParsePlacement("model-uuid:" + text)
		}
		return placement, err
	},
	"channel": func(text string) (any, error) {
		channel, err := charm.ParseChannelNormalize(text)
		return []string{channel.Track, string(channel.Risk), channel.Branch, channel.String()}, err
	},
	"base": func(text string) (any, error) {
		parsed, err := base.ParseBaseFromString(text)
		return []string{parsed.OS, parsed.Channel.String()}, err
	},
	"storage directive": func(text string) (any, error) {
		directive, err := storage.ParseConstraints(text)
		return []any{directive.Pool, directive.Count, directive.Size}, err
	},
	"offer URL": func(text string) (any, error) {
		url, err := crossmodel.ParseOfferURL(text)
		if err != nil {
			return nil, err
		}
		return []string{url.Source, url.User, url.ModelName, url.ApplicationName, url.String()}, nil
	},
}

// id makes the parser that turns an id into the text of its tag.
func id[T names.Tag](isValid func(string) bool, newTag func(string) T) parser {
	return func(text string) (any, error) {
		if !isValid(text) {
			return nil, errInvalid
		}
		return newTag(text).String(), nil
	}
}

// prefixed is id for the kinds that have no single public check.
func prefixed(prefix string) parser {
	return func(text string) (any, error) {
		tag, err := names.ParseTag(prefix + text)
		if err != nil {
			return nil, err
		}
		return tag.String(), nil
	}
}

func valid(isValid func(string) bool) parser {
	return func(text string) (any, error) {
		if !isValid(text) {
			return nil, errInvalid
		}
		return text, nil
	}
}
