package fynefix

/*
#include <locale.h>
#include <string.h>

static void useUTF8Locale(void) {
	const char *name = setlocale(LC_CTYPE, "");
	if (name == NULL || strcmp(name, "C") == 0) {
		setlocale(LC_CTYPE, "C.UTF-8");
	}
}
*/
import "C"

// enableDeadKeys falls back on C.UTF-8 when the user's locale is not installed.
// X11 would otherwise compose only Latin-1, and type č as c.
//
// Not needed once TestADeadKeyWorksWhateverLocalesAreInstalled in gui/e2e passes without it.
func enableDeadKeys() { C.useUTF8Locale() }
