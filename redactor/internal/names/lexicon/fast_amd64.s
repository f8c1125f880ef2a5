//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func prefetch(t *Table, words []scan.Word)
TEXT ·prefetch(SB), NOSPLIT, $0-32
	MOVQ t+0(FP), DX
	MOVQ words_base+8(FP), SI
	MOVQ words_len+16(FP), CX
	MOVQ Table_data(DX), DI
	JMP  test

word:
	MOVL       (const_wordKey+4)(SI), AX // the top half of its Key, as in Table.bucket
	IMULQ      Table_buckets(DX), AX
	SHRQ       $32, AX
	IMULQ      Table_stride(DX), AX
	PREFETCHT0 (DI)(AX*1)
	ADDQ       $const_wordBytes, SI

test:
	DECQ CX
	JGE  word
	RET

// func prefetchBoth(a, b *byte)
TEXT ·prefetchBoth(SB), NOSPLIT, $0-16
	MOVQ       a+0(FP), AX
	MOVQ       b+8(FP), BX
	PREFETCHT0 (AX)
	PREFETCHT0 (BX)
	RET

// func sift(f *Filter, s string, words []scan.Word, firsts *[256]uint8) uint64
TEXT ·sift(SB), NOSPLIT, $0-64
	MOVQ  f+0(FP), DI
	MOVQ  s_base+8(FP), R8
	MOVQ  words_base+24(FP), SI
	MOVQ  words_len+32(FP), CX
	MOVQ  firsts+48(FP), R9
	XORL  R10, R10
	IMULQ $const_wordBytes, CX
	JMP   test

word:
	MOVQ    const_wordKey(SI)(CX*1), AX
	MOVL    const_wordStart(SI)(CX*1), BX
	MOVQ    AX, DX
	SHRQ    $(64-const_filterBits), DX
	MOVBLZX (R8)(BX*1), BX
	MOVBLZX (R9)(BX*1), BX
	TESTL   BX, BX
	CMOVLEQ BX, DX // or each number and id would fetch a part of the filter
	MOVQ    (DI)(DX*8), DX
	LEAL    (BX)(BX*2), BX

	// Three times the first byte's level, and one for each bit that the filter has, is 6 or more.
	BTQ  AX, DX
	ADCL $0, BX
	SHRL $6, AX
	BTQ  AX, DX
	ADCL $0, BX
	SHRL $6, AX
	BTQ  AX, DX
	ADCL $-6, BX
	ADCQ R10, R10

test:
	SUBQ $const_wordBytes, CX
	JGE  word
	MOVQ R10, ret+56(FP)
	RET
