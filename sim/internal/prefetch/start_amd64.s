#include "textflag.h"

// func start(address unsafe.Pointer)
TEXT ·start(SB), NOSPLIT, $0-8
	MOVQ       address+0(FP), AX
	PREFETCHT0 (AX)
	RET
