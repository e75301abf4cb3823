//go:build js

// Wasm is the engine of a web page. It runs in the page's worker, and joins a [lab.Lab] to worker.js.
package main

import (
	"encoding/json"
	"strings"
	"syscall/js"

	"petrilab/gridops/teaching/practical"
	"petrilab/sim"
	"petrilab/sim/page/lab"
)

// bridge is the object of that name in worker.js.
var bridge = js.Global().Get("bridge")

func main() {
	s, err := sim.ParseScenario(bridge.Get("model").String())
	if err != nil {
		bridge.Call("fail", err.Error())
		return
	}
	requests := make(chan lab.Request, 1<<12)
	arrived := make(chan struct{})
	bridge.Call("connect", map[string]any{
		"request": js.FuncOf(func(_ js.Value, args []js.Value) any {
			enqueue(requests, args[0].String())
			return nil
		}),
		"readNumber": js.FuncOf(func(_ js.Value, args []js.Value) any {
			typed, question := args[0].String(), practical.Question{Text: args[1].String()}
			_, err := practical.ReadNumber(typed)
			return map[string]any{"text": question.Reading(typed), "isUnclear": err != nil && strings.TrimSpace(typed) != ""}
		}),
		"resume": js.FuncOf(func(js.Value, []js.Value) any {
			arrived <- struct{}{}
			return nil
		}),
	})
	screen := newScreen()
	lab.Serve(s, lab.Host{
		Requests: requests,
		Listen: func() {
			// The worker gets its messages only while every goroutine waits.
			bridge.Call("resumeSoon")
			<-arrived
		},
		Show: screen.show,
		Save: func(name, text string) { bridge.Call("save", name, text) },
	})
}

// enqueue keeps the requests in order, and never makes JavaScript wait.
func enqueue(requests chan<- lab.Request, text string) {
	var request lab.Request
	if err := json.Unmarshal([]byte(text), &request); err != nil {
		bridge.Call("fail", err.Error())
		return
	}
	select {
	case requests <- request:
	default: // the student has done far more than the lab can follow
	}
}
