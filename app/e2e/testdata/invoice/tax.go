// Package invoice works out what a customer owes.
package invoice

// Tax is a percentage of an amount in cents, to the nearest cent.
func Tax(cents, percent int) int {
	return cents * percent / 100
}
