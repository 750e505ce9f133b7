// Command kubelet stands in for a Kubernetes node. It serves Kubernetes' own port-forward handler,
// and connects each forwarded port to the same port of one host.
//
// Usage: kubelet ADDRESS CERTIFICATE KEY HOST
package main

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/kubelet/pkg/cri/streaming/portforward"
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

func main() {
	if len(os.Args) != 5 {
		log.Fatal("usage: kubelet ADDRESS CERTIFICATE KEY HOST")
	}
	log.Fatal(http.ListenAndServeTLS(os.Args[1], os.Args[2], os.Args[3], forwarder{host: os.Args[4]}))
}
