package app

func (f *frame) dropped() []string { return f.native.Dropped() }
func (f *frame) copied() []string  { return f.native.Copied() }
