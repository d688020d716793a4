package tool

import (
	"context"
	"fmt"
	"time"

	"kosmo/backend/conversation"
)

type jobArgs struct {
	Job     int  `json:"job"`
	Seconds int  `json:"seconds,omitempty" jsonschema:"Wait up to this long for it to end"`
	Stop    bool `json:"stop,omitempty"`
}

// Job follows or ends a command that runs in the background.
func Job() Tool {
	return define("job", "Get a background job's new output, wait for it, or stop it.", Runs, func(env Env, args jobArgs) (Action, error) {
		command, process := env.Processes.Job(args.Job)
		if process == nil {
			return Action{}, fmt.Errorf("there is no job %d; jobs end when Kosmo does", args.Job)
		}
		return Action{Do: func(ctx context.Context) (conversation.Result, error) {
			run := &conversation.Run{Command: command, Job: args.Job}
			patience := min(time.Duration(args.Seconds)*time.Second, env.Patience)
			if args.Stop {
				process.Stop()
				await(ctx, process, env.Patience)
				return report(env, process, run, "Stopped."), nil
			}
			if process.Exit() >= 0 || await(ctx, process, patience) {
				return exited(env, process, run), nil
			}
			return stillRunning(env, process, run), nil
		}}, nil
	})
}
