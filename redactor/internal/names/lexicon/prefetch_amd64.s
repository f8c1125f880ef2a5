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
	MOVL       4(SI), AX // the top half of its Key, as in Table.bucket
	IMULQ      Table_buckets(DX), AX
	SHRQ       $32, AX
	IMULQ      Table_stride(DX), AX
	PREFETCHT0 (DI)(AX*1)
	ADDQ       $const_wordBytes, SI

test:
	DECQ CX
	JGE  word
	RET
