#include "textflag.h"

// func spreadInFours(next, above, row, below []float64, share, kept float64)
TEXT ·spreadInFours(SB), NOSPLIT, $0-112
	MOVQ         next_base+0(FP), DI
	MOVQ         next_len+8(FP), CX
	MOVQ         above_base+24(FP), AX
	MOVQ         row_base+48(FP), SI
	MOVQ         below_base+72(FP), BX
	VBROADCASTSD share+96(FP), Y4
	VBROADCASTSD kept+104(FP), Y5
	XORQ         DX, DX

loop:
	VMOVUPD (SI)(DX*8), Y0
	VADDPD  16(SI)(DX*8), Y0, Y0 // left + right
	VMOVUPD (AX)(DX*8), Y1
	VADDPD  (BX)(DX*8), Y1, Y1   // above + below
	VADDPD  Y1, Y0, Y0           // around
	VMOVUPD 8(SI)(DX*8), Y2      // here
	VADDPD  Y2, Y2, Y3
	VADDPD  Y3, Y3, Y3           // 4 * here
	VSUBPD  Y3, Y0, Y0
	VMULPD  Y4, Y0, Y0           // * share
	VADDPD  Y2, Y0, Y0
	VMULPD  Y5, Y0, Y0           // * kept
	VMOVUPD Y0, (DI)(DX*8)
	ADDQ    $4, DX
	CMPQ    DX, CX
	JLT     loop

	VZEROUPPER
	RET
