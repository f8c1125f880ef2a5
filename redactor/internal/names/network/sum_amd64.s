//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// evenThenOdd puts the even 16-bit lanes of each half before the odd ones.
DATA evenThenOdd<>+0(SB)/8, $0x0d0c090805040100
DATA evenThenOdd<>+8(SB)/8, $0x0f0e0b0a07060302
GLOBL evenThenOdd<>(SB), RODATA|NOPTR, $16

#define SPARSE(i) \
	MOVQ      (8*i)(BX), AX;                \
	SHRQ      $(64-const_SparseBits), AX;   \
	XORQ      CX, AX;                       \
	INCQ      CX;                           \
	VMOVD     const_sparseAt(SI)(AX*4), X1; \
	VPMOVZXBW X1, X1;                       \
	VPADDW    X1, X2, X2

// ROW adds row AX of the slot that starts offset bytes after SI.
#define ROW(offset) \
	ADDL      AX, AX;                 \
	VPMOVZXBW (offset)(SI)(AX*8), Y1; \
	VPADDW    Y1, Y0, Y0

#define LARGE(i) MOVWLZX (2*i)(BX), AX; ANDL $(const_LargeValues-1), AX; ROW(i*const_LargeValues*const_Hidden)
#define SMALL(i) MOVBLZX i(BX), AX; ROW(i*const_SmallValues*const_Hidden)

// func sumVector(n *Network, f *Features, out *sums)
TEXT ·sumVector(SB), NOSPLIT, $0-24
	MOVQ  n+0(FP), SI
	MOVQ  f+8(FP), DX
	MOVQ  out+16(FP), DI
	VPXOR Y0, Y0, Y0
	VPXOR X2, X2, X2

	LEAQ Features_Sparse(DX), BX
	XORL CX, CX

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

	VBROADCASTI128 evenThenOdd<>(SB), Y3
	VPSHUFB        Y3, Y0, Y0
	VPSHUFB        X3, X2, X2
	VMOVDQU        Y0, sums_hidden(DI)
	VMOVDQU        X2, sums_even(DI) // and odd
	VZEROUPPER
	RET
