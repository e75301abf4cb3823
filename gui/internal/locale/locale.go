// Package locale is imported for its effect. Under the C.UTF-8 locale, Fyne logs an
// error while it initialises, which would spoil every command's standard error.
// This runs earlier, because it imports nothing that Fyne does not wait for.
package locale

import (
	"os"
	"strings"
)

func init() {
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if strings.HasPrefix(os.Getenv(name), "C.") {
			_ = os.Setenv(name, "en_US.UTF-8") // the name is valid, so it cannot fail
		}
	}
}
