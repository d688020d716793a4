package invoice

import "testing"

func TestTax(t *testing.T) {
	if got := Tax(999, 22); got != 220 {
		t.Errorf("Tax(999, 22) = %d, want 220", got)
	}
}
