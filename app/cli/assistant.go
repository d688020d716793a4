package main

import "kosmo/app/engine"

type assistantCommand struct{}

// Run shows or hides the assistant. If that takes starting the app, its main window stays hidden.
func (*assistantCommand) Run() error { return launch(engine.Launch{Assistant: true}) }
