//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define SPARSE(i) \
	MOVQ      (8*i)(BX), AX;                \
	SHRQ      $(64-const_SparseBits), AX;   \
	XORQ      CX, AX;                       \
	INCQ      CX;                           \
	VPMOVZXBD const_sparseAt(SI)(AX*4), X1; \
	VPADDD    X1, X2, X2

// ROW adds row AX of the slot that starts offset bytes after SI.
#define ROW(offset) \
	ADDL      AX, AX;                 \
	VPMOVZXBW (offset)(SI)(AX*8), Y1; \
	VPADDW    Y1, Y0, Y0

#define LARGE(i) MOVWLZX (2*i)(BX), AX; ANDL $(const_LargeValues-1), AX; ROW(i*const_LargeValues*const_Hidden)
#define SMALL(i) MOVBLZX i(BX), AX; ROW(i*const_SmallValues*const_Hidden)

#define FILL(value, x) MOVL $(value), AX; VMOVD AX, x; VPBROADCASTD x, x

// func scoreVector(n *Network, features []Features, odds []Odds)
TEXT ·scoreVector(SB), NOSPLIT, $0-56
	MOVQ  n+0(FP), R8
	MOVQ  features_base+8(FP), DX
	MOVQ  features_len+16(FP), R9
	MOVQ  odds_base+32(FP), DI
	TESTQ R9, R9
	JZ    done
	FILL(const_denseZero*0x10001, X15)
	VINSERTI128 $1, X15, Y15, Y15
	FILL(-const_SparseSlots*const_Zero, X14)
	FILL(const_maxSum, X13)
	FILL(-const_maxSum, X12)
	FILL(const_powerPerSum, X11)
	FILL(const_one-1, X10)
	FILL(const_one, X9)
	FILL(const_bow, X8)
	FILL(const_floatOne, X7)

word:
	MOVQ    Network_rows(R8), SI
	VPXOR   Y0, Y0, Y0
	VMOVDQA X14, X2
	LEAQ    Features_Sparse(DX), BX
	XORL    CX, CX

sparse:
	SPARSE(0); SPARSE(1); SPARSE(2); SPARSE(3)
	ADDQ $32, BX
	CMPL CX, $const_SparseSlots
	JLT  sparse

	LEAQ Features_Large(DX), BX
	MOVL $(const_LargeSlots/4), CX

large:
	LARGE(0); LARGE(1); LARGE(2); LARGE(3)
	ADDQ $8, BX
	ADDQ $(4*const_LargeValues*const_Hidden), SI
	DECL CX
	JNZ  large

	LEAQ Features_Small(DX), BX
	MOVL $(const_SmallSlots/4), CX

small:
	SMALL(0); SMALL(1); SMALL(2); SMALL(3)
	ADDQ $4, BX
	ADDQ $(4*const_SmallValues*const_Hidden), SI
	DECL CX
	JNZ  small

	// The output layer. A saturating subtraction also drops the negative units.
	VPSUBUSW     Y15, Y0, Y0
	VPMADDWD     (Network_output+0)(R8), Y0, Y3
	VPMADDWD     (Network_output+32)(R8), Y0, Y4
	VPMADDWD     (Network_output+64)(R8), Y0, Y5
	VPMADDWD     (Network_output+96)(R8), Y0, Y6
	VPHADDD      Y4, Y3, Y3
	VPHADDD      Y6, Y5, Y5
	VPHADDD      Y5, Y3, Y3
	VEXTRACTI128 $1, Y3, X4
	VPADDD       X4, X3, X3
	VPSLLD       $const_sparseShift, X2, X2
	VPADDD       X2, X3, X3

	// As exp does.
	VPMINSD X13, X3, X3
	VPMAXSD X12, X3, X3
	VPMULLD X11, X3, X3
	VPAND   X10, X3, X4
	VPSUBD  X4, X9, X5
	VPSRLD  $12, X4, X4
	VPSRLD  $12, X5, X5
	VPMULLD X5, X4, X4
	VPMULLD X8, X4, X4
	VPSRLD  $7, X4, X4
	VPSUBD  X4, X3, X3
	VPADDD  X7, X3, X3
	VMOVDQU X3, (DI)
	MOVL    $const_floatOne, (4*const_None)(DI)

	ADDQ $Features__size, DX
	ADDQ $(4*const_None+4), DI
	DECQ R9
	JNZ  word
	VZEROUPPER

done:
	RET
