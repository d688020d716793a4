package tool

import (
	"context"
	"errors"

	"kosmo/backend/conversation"
)

// Planner is a conversation's plan. Its methods give what to tell the model.
type Planner interface {
	Propose(ctx context.Context, draft conversation.Draft) (string, error)
	Mark(step int, status conversation.StepStatus) (string, error)
}

// ProposePlan puts a plan before the user.
func ProposePlan() Tool {
	const description = "In Plan mode, propose the whole plan for approval. Ends your turn."
	return define("propose_plan", description, Proposes, func(env Env, draft conversation.Draft) (Action, error) {
		return Action{Do: func(ctx context.Context) (conversation.Result, error) {
			output, err := env.Planner.Propose(ctx, draft)
			return conversation.Result{Output: output}, err
		}}, nil
	})
}

type stepArgs struct {
	Number int    `json:"number"`
	Status string `json:"status" jsonschema:"started or done"`
}

// Step reports progress on an approved plan.
func Step() Tool {
	return define("step", "Mark a step of the approved plan.", Reports, func(env Env, args stepArgs) (Action, error) {
		status, ok := map[string]conversation.StepStatus{"started": conversation.StepRunning, "done": conversation.StepDone}[args.Status]
		if !ok {
			return Action{}, errors.New("`status` must be started or done")
		}
		action := Action{Do: func(context.Context) (conversation.Result, error) {
			output, err := env.Planner.Mark(args.Number, status)
			return conversation.Result{Output: output}, err
		}}
		if status == conversation.StepDone {
			action.Finishes = args.Number
		}
		return action, nil
	})
}
