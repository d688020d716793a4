package agent_test

import (
	"os"
	"path/filepath"
	"testing"

	"kosmo/backend/agent"
	. "kosmo/backend/conversation"
	"kosmo/backend/model"
)

func TestChatRefusesEveryChangeAndCommand(t *testing.T) {
	r := newRig(t)
	r.allow("printf")
	r.put("a", "old")
	r.must(r.SetMode(Chat))
	r.turn("Try", calls(read("a"), edit("a", "old", "new"), write("new.md", "x"), run("printf x > new.md"), propose(step("One", nil))))
	equal(t, r.outcomes(), list(Succeeded, Refused, Refused, Refused, Refused))
	equal(t, list(r.file("a"), r.file("new.md")), list("old", absent))
}

func TestPlanRefusesWritesAndAsksBeforeCommands(t *testing.T) {
	r := newRig(t)
	r.allow("printf")
	r.must(r.SetMode(Planning))
	r.will(calls(write("new.md", "x"), run("printf x > new.md")), says("Done."))
	r.send("Try")
	r.choose(r.asks(AskCommand), Deny)
	r.ends(Done)
	equal(t, r.outcomes(), list(Refused, Refused))
	equal(t, r.file("new.md"), absent)
}

func TestANarrowerModeAppliesAtOnceAndAWiderOneFromTheNextTurn(t *testing.T) {
	r := newRig(t)
	r.will(calls(run("touch ran")), calls(write("a", "x")), says("Done."))
	r.send("Go")
	question := r.asks(AskCommand)
	r.must(r.SetMode(Chat))
	r.must(r.SetMode(Agent))
	r.refuses(r.Answer(question.ID, Once, ""), agent.NoQuestion)
	r.ends(Done)
	equal(t, r.outcomes(), list(Refused, Refused))

	r.turn("Now", calls(write("a", "x")))
	equal(t, list(r.file("ran"), r.file("a")), list(absent, "x"))
}

func TestTheModelReadsTheReasonForADenial(t *testing.T) {
	r := newRig(t)
	r.will(calls(run("touch ran")), says("Very well."))
	r.send("Go")
	question := r.asks(AskCommand)
	r.refuses(r.Answer(question.ID, "yes", ""), agent.BadChoice)
	r.must(r.Answer(question.ID, Deny, "use make"))
	r.refuses(r.Answer(question.ID, Once, ""), agent.NoQuestion)
	r.ends(Done)
	has(t, r.heard(), "use make")
	equal(t, r.file("ran"), absent)
}

func TestSecretOutsideAndGitPathsAskFirst(t *testing.T) {
	r := newRig(t)
	outside := filepath.Join(t.TempDir(), "notes")
	r.must(os.WriteFile(outside, []byte("far away"), 0o600))
	r.must(os.Symlink(outside, filepath.Join(r.project, "link")))
	r.put(".env", "TOKEN=finto-4821")
	r.put(".env.example", "TOKEN=example")
	r.put(".git/config", "")
	r.will(calls(read(".env"), read("link"), write(".git/hooks/pre-commit", "x"), grep("TOKEN"), read(".env.example")), says("Done."))
	r.send("Look")
	for _, reason := range list(SecretFile, OutsideProject, GitInternals) {
		question := r.asks(AskAccess)
		equal(t, question.Access.Reason, reason)
		r.choose(question, Deny)
	}
	r.ends(Done)
	lacks(t, r.heard(), "finto-4821", "far away")
	has(t, r.heard(), "TOKEN=example")

	r.will(calls(read(".env")), says("Done."))
	r.send("You may")
	r.choose(r.asks(AskAccess), Once)
	r.ends(Done)
	has(t, r.heard(), "finto-4821")
}

func TestConsentIsForThePathThatWasShown(t *testing.T) {
	r := newRig(t)
	r.put(".env", "A=1")
	r.put("id_rsa", "the key")
	link := filepath.Join(r.project, "link")
	r.must(os.Symlink(".env", link))
	r.will(calls(read("link")), says("Done."))
	r.send("Look")
	first := r.asks(AskAccess)
	r.must(os.Remove(link))
	r.must(os.Symlink("id_rsa", link))
	r.choose(first, Once)
	second := r.asks(AskAccess)
	equal(t, second.Access.Path, "id_rsa")
	r.choose(second, Deny)
	r.ends(Done)
	lacks(t, r.heard(), "the key")
}

func TestAFileMustBeReadBeforeItIsChanged(t *testing.T) {
	r := newRig(t)
	r.put("a", "one\n")
	r.turn("Blind", calls(edit("a", "one", "two")), calls(read("a")))
	r.put("a", "one\nmine\n")
	r.restart()
	r.turn("Stale", calls(edit("a", "one", "two")), calls(read("a")), calls(edit("a", "one", "two"), write("a", "three\n")))
	equal(t, r.outcomes(), list(Errored, Succeeded, Errored, Succeeded, Succeeded, Succeeded))
	equal(t, r.file("a"), "three\n")
}

func TestAGrantSticksInItsProjectAndModeUntilRevoked(t *testing.T) {
	r := newRig(t)
	model := r
	ask := func(r *rig, command string, choice Choice) Question {
		model.will(calls(run(command)), says("Done."))
		r.send("Go")
		question := r.asks(AskCommand)
		r.choose(question, choice)
		r.ends(Done)
		return question
	}
	question := ask(r, "echo one", Family)
	equal(t, question.Choices, list(Once, Always, Family, Deny))
	equal(t, list(question.Exact[0].Text, question.Family[0].Text), list("echo one", "echo *"))
	ask(r, "pwd -P", Always)

	r.restart()
	r.turn("Unasked", calls(run("echo two 2>&1"), run("pwd -P")))
	equal(t, ask(r, "echo x && pwd", Deny).Parts, list(CommandPart{Text: "pwd"}))
	equal(t, ask(r, "echo x && rm -rf out", Deny).Choices, list(Once, Deny))
	ask(r.beside(t.TempDir()), "echo one", Deny)
	r.must(r.SetMode(Planning))
	ask(r, "echo one", Deny)
	r.must(r.SetMode(Agent))

	grants, err := r.host.Store.Grants(r.project)
	r.must(err)
	equal(t, len(grants), 2)
	for _, grant := range grants {
		r.must(r.host.Store.RemoveGrant(grant))
	}
	ask(r, "echo one", Deny)
}

func TestACommandHasTheUsersEnvironmentButNoKey(t *testing.T) {
	r := newRig(t)
	r.configure("model = \"test/m\"\n[providers.test]\napi = \"" + string(model.OpenAIChat) + "\"\nbase_url = \"" + r.server.URL + "\"\nkey_env = \"TEST_KEY\"\n")
	r.terms.Env = append(list("TEST_KEY=sk-mine", "OPENAI_API_KEY=sk-other", "COLOUR=green"), r.env...)
	r.allow("printenv")
	r.turn("Look", calls(run("printenv")))
	equal(t, r.lastRequest().Header.Get("Authorization"), "Bearer sk-mine")
	has(t, r.lastResult(), "COLOUR=green")
	lacks(t, r.lastResult(), "sk-")
}

func TestKosmosOwnFilesAskFirstEvenInsideTheProject(t *testing.T) {
	r := newRig(t)
	home := r.beside(filepath.Dir(r.home))
	home.allow("cp")
	config := filepath.Join(r.home, "config.toml")
	r.will(calls(read(config), write(filepath.Join(r.home, "AGENTS.md"), "x"), run("cp a "+config), write("a", "x")), says("Done."))
	home.send("Go")
	for _, kind := range list(AskAccess, AskAccess, AskCommand) {
		home.choose(home.asks(kind), Deny)
	}
	home.ends(Done)
	equal(t, home.outcomes(), list(Refused, Refused, Refused, Succeeded))
}
