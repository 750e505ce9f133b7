// Juju's own client, as a runner of `cargo xtask bench`. xtask/src/bench/run.rs describes the protocol.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/juju/juju/api"
	"github.com/juju/juju/api/client/client"
	"github.com/juju/juju/rpc/params"
	"github.com/juju/names/v5"
)

const inFlight = 64

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	address, caFile, model, workload := os.Args[1], os.Args[2], os.Args[3], os.Args[4]
	conn := must(api.Open(&api.Info{
		Addrs:    []string{address},
		CACert:   string(must(os.ReadFile(caFile))),
		ModelTag: names.NewModelTag(model),
		Tag:      names.NewUserTag("admin"),
		Password: "password",
	}, api.DefaultDialOpts()))
	harness := bufio.NewReader(os.Stdin)
	mark := func(result int) {
		fmt.Println(result)
		must(harness.ReadString('\n'))
	}

	ping := func() int { return must(1, conn.APICall("Pinger", 1, "", "Ping", nil, nil)) }
	mark(ping())
	call, callers := ping, 1
	switch workload {
	case "pipeline":
		callers = inFlight
	case "status":
		call = activeInStatus(client.NewClient(conn, nil))
	case "deltas":
		call = activeInDeltas(must(client.NewClient(conn, nil).WatchAll()))
	}
	for _, calls := range os.Args[5:7] {
		mark(repeat(call, must(strconv.Atoi(calls)), callers))
	}
}

func repeat(call func() int, calls, callers int) int {
	var total atomic.Int64
	var group sync.WaitGroup
	for range callers {
		group.Add(1)
		go func() {
			defer group.Done()
			for range calls / callers {
				total.Add(int64(call()))
			}
		}()
	}
	group.Wait()
	return int(total.Load())
}

func activeInStatus(facade *client.Client) func() int {
	return func() (active int) {
		for _, application := range must(facade.Status(nil)).Applications {
			for _, unit := range application.Units {
				if unit.WorkloadStatus.Status == "active" {
					active++
				}
			}
		}
		return active
	}
}

func activeInDeltas(watcher *api.AllWatcher) func() int {
	return func() (active int) {
		for _, delta := range must(watcher.Next()) {
			if unit, ok := delta.Entity.(*params.UnitInfo); ok && unit.WorkloadStatus.Current == "active" {
				active++
			}
		}
		return active
	}
}
