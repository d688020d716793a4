package settings

import "github.com/zalando/go-keyring"

const keyringService = "Kosmo"

// Keyring keeps secrets by account. Get and Delete may return keyring.ErrNotFound.
type Keyring interface {
	Get(account string) (string, error)
	Set(account, secret string) error
	Delete(account string) error
}

// SystemKeyring is the operating system's Keyring.
type SystemKeyring struct{}

// Get reads a secret.
func (SystemKeyring) Get(account string) (string, error) {
	if err := keyringReachable(); err != nil {
		return "", err
	}
	return keyring.Get(keyringService, account)
}

// Set saves a secret.
func (SystemKeyring) Set(account, secret string) error {
	if err := keyringReachable(); err != nil {
		return err
	}
	return keyring.Set(keyringService, account, secret)
}

// Delete removes a secret.
func (SystemKeyring) Delete(account string) error {
	if err := keyringReachable(); err != nil {
		return err
	}
	return keyring.Delete(keyringService, account)
}
