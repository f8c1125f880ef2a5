//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func unquoteVector(view []byte, s string, pos int, edits []edit, escapes *[256]byte) (end, count int)
TEXT ·unquoteVector(SB), NOSPLIT, $0-96
	MOVQ         view_base+0(FP), DI
	MOVQ         view_len+8(FP), DX
	MOVQ         s_base+24(FP), SI
	MOVQ         s_len+32(FP), R9
	MOVQ         pos+40(FP), CX
	MOVQ         edits_base+48(FP), R10
	MOVQ         escapes+72(FP), R12
	SUBQ         $64, R9
	XORL         R11, R11
	MOVL         $'\\', AX
	VMOVD        AX, X2
	VPBROADCASTB X2, Y2

	// Each round copies a block whole, and keeps as much as comes before a backslash.
block:
	CMPQ      CX, R9
	JGE       done
	VMOVDQU   (SI)(CX*1), Y0
	VMOVDQU   32(SI)(CX*1), Y1
	VMOVDQU   Y0, (DI)(DX*1)
	VMOVDQU   Y1, 32(DI)(DX*1)
	VPCMPEQB  Y2, Y0, Y0
	VPCMPEQB  Y2, Y1, Y1
	VPMOVMSKB Y0, AX
	VPMOVMSKB Y1, BX
	SHLQ      $32, BX
	ORQ       BX, AX
	JNZ       escape
	ADDQ      $64, CX
	ADDQ      $64, DX
	JMP       block

escape:
	TZCNTQ  AX, AX
	ADDQ    AX, CX
	ADDQ    AX, DX
	MOVBLZX 1(SI)(CX*1), AX
	MOVBLZX (R12)(AX*1), AX
	TESTL   AX, AX
	JZ      done
	CMPQ    R11, edits_len+56(FP)
	JGE     done
	MOVB    AX, (DI)(DX*1)
	MOVL    DX, edit_start(R10)
	MOVL    CX, edit_from(R10)
	INCQ    DX
	ADDQ    $2, CX
	MOVL    DX, edit_end(R10)
	MOVL    CX, edit_to(R10)
	ADDQ    $edit__size, R10
	INCQ    R11
	JMP     block

done:
	MOVQ CX, end+80(FP)
	MOVQ R11, count+88(FP)
	VZEROUPPER
	RET
