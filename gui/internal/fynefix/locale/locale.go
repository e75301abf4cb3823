// Package locale keeps the window working whatever locale it is started in.
package locale

import (
	"os"
	"strings"
)

// Under the C.UTF-8 locale, Fyne logs an error while it initialises, which would
// spoil every command's standard error. It takes LANGUAGE first if that is set.
// This runs earlier, because it imports nothing that Fyne does not wait for.
//
// Not needed once TestCommandsKeepStandardErrorCleanUnderTheCLocale in gui/e2e passes without it.
func init() {
	for _, name := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if strings.HasPrefix(os.Getenv(name), "C.") && os.Getenv("LANGUAGE") == "" {
			_ = os.Setenv("LANGUAGE", "en") // the name is valid, so it cannot fail
		}
	}
}
