package control

import (
	"log"
	"time"
)

// Repeat runs chore several times a second, in place of the workers that a
// real controller has. A chore often fails only because another has to finish
// first, so an error is logged when it first appears and the chore goes on.
func Repeat(chore func() error) {
	go func() {
		var last string
		for {
			if err := chore(); err != nil && err.Error() != last {
				last = err.Error()
				log.Print("chore: ", last)
			}
			time.Sleep(200 * time.Millisecond)
		}
	}()
}
