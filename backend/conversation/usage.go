package conversation

// Usage counts the tokens of one or more requests. No token is counted twice,
// except that Reasoning is the part of Output spent on reasoning.
type Usage struct {
	Input      int  `json:"input"` // neither read from the cache nor written to it
	Cached     int  `json:"cached,omitempty"`
	CacheWrite int  `json:"cacheWrite,omitempty"`
	Output     int  `json:"output"`
	Reasoning  int  `json:"reasoning,omitempty"`
	Estimated  bool `json:"estimated,omitempty"` // some of it is Kosmo's count, not the provider's
}

// Prompt is the number of tokens sent.
func (u Usage) Prompt() int { return u.Input + u.Cached + u.CacheWrite }

// Spend is usage and what it cost.
type Spend struct {
	Usage
	Dollars  float64 `json:"dollars"`
	Unpriced bool    `json:"unpriced,omitempty"` // Dollars leaves out usage whose price is unknown
}

// Add counts more into s.
func (s *Spend) Add(more Spend) {
	s.Input += more.Input
	s.Cached += more.Cached
	s.CacheWrite += more.CacheWrite
	s.Output += more.Output
	s.Reasoning += more.Reasoning
	s.Estimated = s.Estimated || more.Estimated
	s.Dollars += more.Dollars
	s.Unpriced = s.Unpriced || more.Unpriced
}
