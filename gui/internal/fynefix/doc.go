// Package fynefix has each workaround of a fault in Fyne, or in what lies under it.
//
// A workaround that reaches past Fyne's API first checks that what it needs is
// there, and otherwise does nothing. Each one's comment ends with "Not needed
// once", and says how to tell. A test fails when Fyne is upgraded, until someone
// has gone through them and changed checkedVersion.
package fynefix

import _ "petrilab/gui/internal/fynefix/locale" // it must run before Fyne's own init

// checkedVersion is the last version of Fyne in which every workaround was found to be needed.
const checkedVersion = "v2.7.1"
