// Command kubelet stands in for a Kubernetes node. It serves Kubernetes' own handlers for exec and
// port-forward. Commands run here, and each forwarded port leads to the same port of one host.
//
// Usage: kubelet ADDRESS CERTIFICATE KEY HOST
package main

import (
	"context"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"
	protocols "k8s.io/apimachinery/pkg/util/remotecommand"
	terminal "k8s.io/client-go/tools/remotecommand"
	"k8s.io/kubelet/pkg/cri/streaming/portforward"
	"k8s.io/kubelet/pkg/cri/streaming/remotecommand"
	utilexec "k8s.io/utils/exec"
)

type forwarder struct{ host string }

func (f forwarder) PortForward(_ context.Context, _ string, _ types.UID, port int32, stream io.ReadWriteCloser) error {
	pod, err := net.Dial("tcp", net.JoinHostPort(f.host, strconv.Itoa(int(port))))
	if err != nil {
		return err
	}
	defer pod.Close()
	ended := make(chan error, 2)
	pipe := func(to io.Writer, from io.Reader) {
		_, err := io.Copy(to, from)
		ended <- err
	}
	go pipe(pod, stream)
	go pipe(stream, pod)
	return <-ended
}

func (f forwarder) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	options, err := portforward.NewV4Options(request)
	if err != nil {
		http.Error(response, err.Error(), http.StatusBadRequest)
		return
	}
	portforward.ServePortForward(response, request, f, "pod", "", options, time.Hour, time.Minute, portforward.SupportedProtocols)
}

type executor struct{}

func (executor) ExecInContainer(ctx context.Context, _ string, _ types.UID, container string, words []string,
	stdin io.Reader, stdout, stderr io.WriteCloser, _ bool, _ <-chan terminal.TerminalSize, _ time.Duration) error {
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Env = append(os.Environ(), "CONTAINER="+container)
	command.Stdin, command.Stdout, command.Stderr = stdin, stdout, stderr
	err := command.Run()
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		return utilexec.CodeExitError{Err: err, Code: exit.ExitCode()}
	}
	return err
}

func (e executor) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	options, err := remotecommand.NewOptions(request)
	if err != nil {
		http.Error(response, err.Error(), http.StatusBadRequest)
		return
	}
	container := request.URL.Path[strings.LastIndex(request.URL.Path, "/")+1:]
	remotecommand.ServeExec(response, request, e, "pod", "", container, request.URL.Query()["command"], options,
		time.Hour, time.Minute, protocols.SupportedStreamingProtocols)
}

func main() {
	if len(os.Args) != 5 {
		log.Fatal("usage: kubelet ADDRESS CERTIFICATE KEY HOST")
	}
	http.Handle("/exec/", executor{})
	http.Handle("/portForward/", forwarder{host: os.Args[4]})
	log.Fatal(http.ListenAndServeTLS(os.Args[1], os.Args[2], os.Args[3], nil))
}
