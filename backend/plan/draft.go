package plan

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"kosmo/backend/conversation"
	"kosmo/backend/problem"
)

// What can be wrong with a draft. The model and the user read the same words.
const (
	NoTitle       problem.Code = "plan.noTitle"
	NoSteps       problem.Code = "plan.noSteps"
	TooLarge      problem.Code = "plan.tooLarge"
	NoStepTitle   problem.Code = "plan.noStepTitle"
	BadPath       problem.Code = "plan.badPath"
	FolderAsFile  problem.Code = "plan.folderAsFile"
	PatternAsFile problem.Code = "plan.patternAsFile"
)

const (
	maxSteps = 100
	maxRefs  = 1000
	maxText  = 128 << 10
)

var (
	labelPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\[?(E\d+)\]?$`) })
	linePattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:\d+(-\d+)?$`) })
)

// Tidy checks a draft, and gives each path and label its one spelling. The error names every fault.
func (in Inspector) Tidy(draft conversation.Draft) (conversation.Draft, error) {
	tidy := conversation.Draft{Title: strings.TrimSpace(draft.Title), Summary: strings.TrimSpace(draft.Summary)}
	if err := checkSize(draft); err != nil {
		return tidy, err
	}
	var faults []error
	if tidy.Title == "" {
		faults = append(faults, NoTitle)
	}
	for i, step := range draft.Steps {
		refs := func(cited []string, spell func(int, string) (string, error)) []string {
			spelt := []string{}
			for _, ref := range cited {
				ref, err := spell(i+1, strings.TrimSpace(ref))
				if faults = append(faults, err); !slices.Contains(spelt, ref) {
					spelt = append(spelt, ref)
				}
			}
			return spelt
		}
		step.Title, step.Detail = strings.TrimSpace(step.Title), strings.TrimSpace(step.Detail)
		if step.Title == "" {
			faults = append(faults, NoStepTitle.With("step", i+1))
		}
		step.Files, step.Evidence, step.Background = refs(step.Files, in.fileName), refs(step.Evidence, in.ref), refs(step.Background, in.ref)
		tidy.Steps = append(tidy.Steps, step)
	}
	return tidy, errors.Join(faults...)
}

func checkSize(draft conversation.Draft) error {
	refs, text := 0, len(draft.Title)+len(draft.Summary)
	for _, step := range draft.Steps {
		refs += len(step.Files) + len(step.Evidence) + len(step.Background)
		text += len(step.Title) + len(step.Detail)
	}
	switch {
	case len(draft.Steps) == 0:
		return NoSteps
	case len(draft.Steps) > maxSteps || refs > maxRefs || text > maxText:
		return TooLarge.With("steps", maxSteps, "refs", maxRefs, "kilobytes", maxText>>10)
	}
	return nil
}

func (in Inspector) ref(step int, cited string) (string, error) {
	if label := labelPattern().FindStringSubmatch(cited); label != nil {
		return label[1], nil
	}
	return in.fileName(step, linePattern().ReplaceAllString(cited, ""))
}

func (in Inspector) fileName(step int, name string) (string, error) {
	path, err := in.Workspace.Resolve(name)
	if err != nil {
		return name, BadPath.With("step", step, "path", name, "cause", err)
	}
	info, err := os.Stat(path.Abs)
	switch {
	case err == nil && info.IsDir() || strings.HasSuffix(name, "/"):
		return name, FolderAsFile.With("step", step, "path", name)
	case err != nil && strings.Contains(name, "*"):
		return name, PatternAsFile.With("step", step, "path", name)
	case isLabel(path.Name):
		return name, BadPath.With("step", step, "path", name, "cause", "it is a label")
	}
	return path.Name, nil
}

func isLabel(ref string) bool { return labelPattern().MatchString(ref) }
