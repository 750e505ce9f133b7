// Package tokens issues the JSON web tokens that a controller behind JAAS accepts.
package tokens

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"math/big"
	"net/http"
	"net/http/httptest"
	"time"
)

const keyID = "interop"

var encode = base64.RawURLEncoding.EncodeToString

// Issuer signs tokens and serves its public key on loopback.
type Issuer struct {
	// KeysURL is the value for the controller's login-token-refresh-url.
	KeysURL string
	key     *rsa.PrivateKey
}

// Claims says who a token is for, and that user's access by tag.
type Claims struct {
	User   string
	Access map[string]string
}

// NewIssuer makes a key and starts serving it.
func NewIssuer() (*Issuer, error) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return nil, err
	}
	keys, err := json.Marshal(map[string]any{"keys": []map[string]string{{
		"kty": "RSA",
		"alg": "RS256",
		"kid": keyID,
		"n":   encode(key.N.Bytes()),
		"e":   encode(big.NewInt(int64(key.E)).Bytes()),
	}}})
	if err != nil {
		return nil, err
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(keys)
	}))
	return &Issuer{KeysURL: server.URL + "/.well-known/jwks.json", key: key}, nil
}

// Issue returns a token in its compact form, good for an hour.
func (i *Issuer) Issue(claims Claims) (string, error) {
	payload, err := json.Marshal(map[string]any{
		"sub":    claims.User,
		"access": claims.Access,
		"exp":    time.Now().Add(time.Hour).Unix(),
	})
	if err != nil {
		return "", err
	}
	signed := encode([]byte(`{"alg":"RS256","typ":"JWT","kid":"`+keyID+`"}`)) + "." + encode(payload)
	digest := sha256.Sum256([]byte(signed))
	signature, err := rsa.SignPKCS1v15(nil, i.key, crypto.SHA256, digest[:])
	if err != nil {
		return "", err
	}
	return signed + "." + encode(signature), nil
}
