// Package layering holds the tests of which folder may import which.
package layering
