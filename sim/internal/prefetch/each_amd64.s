#include "textflag.h"

// func each(first unsafe.Pointer, size uintptr, indices []uint32)
TEXT ·each(SB), NOSPLIT, $0-40
	MOVQ  first+0(FP), AX
	MOVQ  size+8(FP), BX
	MOVQ  indices_base+16(FP), SI
	MOVQ  indices_len+24(FP), CX
	LEAQ  (SI)(CX*4), SI // past the end, so that the count can run up to 0
	NEGQ  CX
	JZ    done

next:
	MOVL       (SI)(CX*4), DX
	IMULQ      BX, DX
	PREFETCHT0 (AX)(DX*1)
	INCQ       CX
	JNZ        next

done:
	RET
