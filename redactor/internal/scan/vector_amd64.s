//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Bytes are classified by two 16-entry tables, one for each nibble, whose
// entries are ANDed. Each bit stands for a rectangle of the ASCII table:
//
//	0x80 0-9   0x40 A-O a-o   0x20 P-Z p-z   0x10 : =   0x08 @   0x04 + - /   0x02 _
DATA lowNibble<>+0(SB)/8, $0xe0e0e0e0e0e0e0a8
DATA lowNibble<>+8(SB)/8, $0x464054404470e0e0
GLOBL lowNibble<>(SB), RODATA|NOPTR, $16

DATA highNibble<>+0(SB)/8, $0x2040224890040000
DATA highNibble<>+8(SB)/8, $0
GLOBL highNibble<>(SB), RODATA|NOPTR, $16

DATA nibbleBit<>+0(SB)/8, $0x8040201008040201
DATA nibbleBit<>+8(SB)/8, $0
GLOBL nibbleBit<>(SB), RODATA|NOPTR, $16

DATA bytes<>+0(SB)/8, $0x0000c01820e6e00f
GLOBL bytes<>(SB), RODATA|NOPTR, $8

// ANY stores at field the bitmap of the bytes whose class in Y1 has a bit of mask.
#define ANY(mask, field, half) \
	VPAND     mask, Y1, Y2; \
	VPCMPEQB  Y15, Y2, Y2;  \
	VPMOVMSKB Y2, AX;       \
	NOTL      AX;           \
	MOVL      AX, (field+half)(DI)

// A capital is a letter (class bit 6 or 5) whose own bit 5 is clear.
#define CLASSIFY(offset, half) \
	VMOVDQU   offset(SI), Y0;             \
	VPSRLW    $4, Y0, Y1;                 \
	VPAND     Y10, Y1, Y1;                \
	VPSHUFB   Y1, Y9, Y1;                 \
	VPSHUFB   Y0, Y8, Y2;                 \
	VPAND     Y2, Y1, Y1;                 \
	VPMOVMSKB Y0, AX;                     \
	MOVL      AX, (Block_High+half)(DI);  \
	ORL       AX, R8;                     \
	VPMOVMSKB Y1, AX;                     \
	MOVL      AX, (Block_Digit+half)(DI); \
	ANY(Y11, Block_Word, half);           \
	ANY(Y12, Block_Token, half);          \
	ANY(Y14, Block_Mark, half);           \
	VPSRLW    $1, Y1, Y2;                 \
	VPOR      Y1, Y2, Y2;                 \
	VPANDN    Y2, Y0, Y2;                 \
	VPAND     Y13, Y2, Y2;                \
	VPOR      Y2, Y0, Y0;                 \
	VMOVDQU   Y0, offset(BX);             \
	VPSLLW    $2, Y2, Y2;                 \
	VPMOVMSKB Y2, AX;                     \
	MOVL      AX, (Block_Upper+half)(DI)

// func classifyVector(s string, text []byte, blocks []Block) (high uint64)
TEXT ·classifyVector(SB), NOSPLIT, $0-72
	MOVQ           s_base+0(FP), SI
	MOVQ           text_base+16(FP), BX
	MOVQ           blocks_base+40(FP), DI
	MOVQ           blocks_len+48(FP), CX
	VBROADCASTI128 lowNibble<>(SB), Y8
	VBROADCASTI128 highNibble<>(SB), Y9
	VPBROADCASTB   bytes<>+0(SB), Y10
	VPBROADCASTB   bytes<>+1(SB), Y11
	VPBROADCASTB   bytes<>+2(SB), Y12
	VPBROADCASTB   bytes<>+3(SB), Y13
	VPBROADCASTB   bytes<>+4(SB), Y14
	VPXOR          Y15, Y15, Y15
	XORL           R8, R8

block:
	CMPQ    CX, $1
	CMOVQEQ BX, SI
	CLASSIFY(0, 0)
	CLASSIFY(32, 4)
	VMOVDQU Y15, Block_Wide(DI) // and the three fields after it
	ADDQ    $64, SI
	ADDQ    $64, BX
	ADDQ    $Block__size, DI
	DECQ    CX
	JNZ     block
	MOVQ    R8, high+64(FP)
	VZEROUPPER
	RET

// EDGES writes the offsets of the bits in the low byte of AX, and goes on to the next byte.
#define EDGES \
	MOVBLZX   AX, DX;           \
	VPMOVZXBD (R10)(DX*8), Y0;  \
	VPADDD    Y1, Y0, Y0;       \
	VPADDD    Y2, Y1, Y1;       \
	VMOVDQU   Y0, (BX);         \
	POPCNTL   DX, DX;           \
	LEAQ      (BX)(DX*4), BX;   \
	SHRQ      $8, AX

// MIX is Mix(DX, b), left in DX.
#define MIX(b) \
	XORQ  R12, DX;    \
	XORQ  R13, b;     \
	MULXQ b, b, DX;   \
	XORQ  b, DX

// func listWordsVector(lower []byte, blocks []Block, words []Word) (count int)
TEXT ·listWordsVector(SB), NOSPLIT, $0-80
	// Starts and ends alternate, so one list holds both. It is kept in the upper half of
	// words, which the words reach only once it has been read.
	MOVQ         blocks_base+24(FP), SI
	MOVQ         blocks_len+32(FP), CX
	MOVQ         words_base+48(FP), DI
	MOVQ         words_len+56(FP), BX
	LEAQ         (DI)(BX*8), BX
	XORL         R11, R11             // words so far
	XORL         R14, R14             // 1 if the last block ended inside a word
	LEAQ         ·bitOffsets(SB), R10
	VPXOR        Y1, Y1, Y1           // the offset of the next byte of the bitmap
	MOVL         $8, AX
	VMOVD        AX, X2
	VPBROADCASTD X2, Y2
	XORL         R9, R9               // 1 if a word ended with the last block

block:
	MOVQ    Block_Word(SI), R12
	MOVQ    Block_Wide(SI), AX
	ANDNQ   R12, AX, AX
	MOVQ    (Block__size+Block_Wide)(SI), DX
	ANDNQ   (Block__size+Block_Word)(SI), DX, DX
	SHRQ    $1, AX
	SHLQ    $63, DX
	ORQ     DX, AX
	ANDNQ   R12, AX, DX
	ORQ     Block_Last(SI), DX
	MOVQ    DX, Block_Last(SI)
	ANDNQ   R12, DX, AX
	LEAQ    (R14)(AX*2), R8
	ANDNQ   R12, R8, R8
	MOVQ    R8, Block_First(SI)
	SHRQ    $63, AX
	MOVQ    AX, R14
	MOVQ    R11, Block_WordsBefore(SI)
	POPCNTQ R8, AX
	ADDQ    AX, R11

	LEAQ  (R9)(DX*2), AX
	SHRQ  $63, DX
	MOVQ  DX, R9
	MOVQ  R8, R12
	ANDQ  AX, R12
	JNZ   touching
	ORQ   R8, AX
	EDGES; EDGES; EDGES; EDGES; EDGES; EDGES; EDGES; EDGES

next:
	ADDQ $Block__size, SI
	DECQ CX
	JNZ  block
	VZEROUPPER

	MOVQ  lower_base+0(FP), SI
	MOVQ  R11, CX
	MOVQ  R11, count+72(FP)
	MOVQ  words_len+56(FP), R14
	LEAQ  (DI)(R14*8), R14
	MOVQ  $0x9e3779b97f4a7c15, R12 // keyA
	MOVQ  $0xd6e8feb86659fd93, R13 // keyB
	TESTQ CX, CX
	JZ    done
	LEAQ  (R14)(CX*8), CX

word:
	MOVL    (R14), R8
	MOVL    4(R14), R9
	MOVQ    (R14), AX
	MOVQ    AX, Word_Start(DI)
	MOVQ    R9, R10
	SUBQ    R8, R10            // length
	CMPQ    R10, $16
	JGT     long
	SUBQ    $8, R9
	CMPQ    R9, R8
	CMOVQLT R8, R9             // where the tail starts
	LEAQ    (R10*8), AX
	BZHIQ   AX, (SI)(R8*1), DX
	BZHIQ   AX, (SI)(R9*1), BX

finish:
	ADDQ R10, BX
	MIX(BX)
	MOVQ DX, Word_Key(DI)
	ADDQ $Word__size, DI
	ADDQ $8, R14
	CMPQ R14, CX
	JNE  word

done:
	RET

long:
	SUBQ $8, R9
	MOVQ (SI)(R8*1), DX
	MOVQ (SI)(R9*1), BX
	ADDQ $8, R8

middle:
	MOVQ (SI)(R8*1), AX
	MIX(AX)
	ADDQ $8, R8
	CMPQ R8, R9
	JLT  middle
	JMP  finish

touching:
	// Beside a wide character, one offset is both an end and a start.
	ORQ   R8, AX
	VMOVD X1, R13

edge:
	TZCNTQ AX, DX
	SHRXQ  DX, R12, R8
	ANDL   $1, R8
	ADDL   R13, DX
	MOVL   DX, (BX)
	MOVL   DX, 4(BX)
	LEAQ   4(BX)(R8*4), BX
	BLSRQ  AX, AX
	JNZ    edge
	VPSLLD $3, Y2, Y0
	VPADDD Y0, Y1, Y1
	JMP    next

#define ADMIT(n) \
	MOVL  (Word_Key+4-n*Word__size)(SI), AX; \
	ANDL  DX, AX;                            \
	MOVQ  (DI)(AX*8), AX;                    \
	MOVL  (Word_Key-n*Word__size)(SI), R8;   \
	BTQ   R8, AX;                            \
	ADCQ  BX, BX

// func admitVector(filter []uint64, words []Word) (admitted uint64)
TEXT ·admitVector(SB), NOSPLIT, $0-56
	MOVQ filter_base+0(FP), DI
	MOVQ filter_len+8(FP), DX
	MOVQ words_base+24(FP), CX
	MOVQ words_len+32(FP), SI
	DECQ DX
	XORL BX, BX
	ADDQ $3, SI
	ANDQ $~3, SI
	SHLQ $4, SI
	ADDQ CX, SI

four:
	ADMIT(1); ADMIT(2); ADMIT(3); ADMIT(4)
	SUBQ  $(4*Word__size), SI
	CMPQ  SI, CX
	JHI   four
	MOVQ  words_len+32(FP), CX
	BZHIQ CX, BX, BX
	MOVQ  BX, admitted+48(FP)
	RET

// MEMBERS leaves in AX the bitmap of the members among the 32 bytes at address.
#define MEMBERS(address) \
	VMOVDQU   address, Y0; \
	VPSRLW    $4, Y0, Y1;  \
	VPAND     Y10, Y1, Y1; \
	VPSHUFB   Y1, Y9, Y1;  \
	VPSHUFB   Y0, Y8, Y2;  \
	VPAND     Y2, Y1, Y1;  \
	VPCMPEQB  Y15, Y1, Y1; \
	VPMOVMSKB Y1, AX;      \
	VPMOVMSKB Y0, BX;      \
	NOTL      AX;          \
	ANDL      R8, BX;      \
	ORL       BX, AX

// LOOKUP leaves in y a byte that is not 0 for each ASCII member in y. t is scratch.
#define LOOKUP(y, t) \
	VPSRLW  $4, y, t;  \
	VPAND   Y10, t, t; \
	VPSHUFB t, Y9, t;  \
	VPSHUFB y, Y8, y;  \
	VPAND   t, y, y

// func next(set *Set, s string, pos int) int
TEXT ·next(SB), NOSPLIT, $0-40
	MOVQ set+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), R9
	MOVQ pos+24(FP), CX
	LEAQ -6(R9), DX
	CMPQ CX, DX
	JGT  byte
	CMPB ·Vectors(SB), $0
	JEQ  byte

	MOVL           Set_high(DI), R8
	VBROADCASTI128 Set_nibbles(DI), Y8
	VBROADCASTI128 nibbleBit<>(SB), Y9
	VPBROADCASTB   bytes<>+0(SB), Y10
	VPXOR          Y15, Y15, Y15
	LEAQ           -32(R9), DX
	LEAQ           -128(R9), R10
	CMPQ           CX, R10
	JGT            loop
	MEMBERS((SI)(CX*1))
	JNZ            found

wide:
	// This only passes over bytes that hold no member.
	PREFETCHT0 768(SI)(CX*1) // it is often the first to read a value
	VMOVDQU    32(SI)(CX*1), Y0
	VMOVDQU    64(SI)(CX*1), Y1
	ADDQ       $32, CX
	VPOR       Y0, Y1, Y3
	LOOKUP(Y0, Y2)
	LOOKUP(Y1, Y2)
	VPOR       Y0, Y1, Y0
	VPCMPEQB   Y15, Y0, Y0
	VPMOVMSKB  Y0, AX
	VPMOVMSKB  Y3, BX
	NOTL       AX
	ANDL       R8, BX
	ORL        BX, AX
	JNZ        loop
	ADDQ       $32, CX
	CMPQ       CX, R10
	JLE        wide

loop:
	CMPQ CX, DX
	JGT  tail
	MEMBERS((SI)(CX*1))
	JNZ  found
	ADDQ $32, CX
	JMP  loop

tail:
	// Read the last 32 bytes, and shift out those before pos. They may start before
	// a short string, which is safe unless that is in another page.
	CMPQ  CX, R9
	JGE   none
	LEAQ  -1(SI)(R9*1), BX
	TESTL $0xfe0, BX
	JZ    forward
	MEMBERS((SI)(DX*1))
	MOVQ  CX, BX
	SUBQ  DX, BX
	SHRXL BX, AX, AX
	TESTL AX, AX
	JZ    none

found:
	TZCNTL AX, AX
	LEAQ   (CX)(AX*1), R9

none:
	MOVQ R9, ret+32(FP)
	VZEROUPPER
	RET

forward:
	// The string ends near the start of a page, so it is safe to read past its end.
	MEMBERS((SI)(CX*1))
	MOVQ  R9, BX
	SUBQ  CX, BX
	BZHIL BX, AX, AX
	JNZ   found
	JMP   none

byte:
	CMPQ    CX, R9
	JGE     done
	MOVBLZX (SI)(CX*1), AX
	INCQ    CX
	CMPB    Set_members(DI)(AX*1), $0
	JEQ     byte
	LEAQ    -1(CX), R9

done:
	MOVQ R9, ret+32(FP)
	RET

// STARTS leaves in starts the members among 32 bytes that begin a character, and in words the letters and digits.
#define STARTS(address, starts, words) \
	MEMBERS(address);        \
	VPCMPGTB  Y0, Y14, Y1;   \
	VPMOVMSKB Y1, starts;    \
	ANDNL     AX, starts, starts; \
	VPSRLW    $4, Y0, Y1;    \
	VPAND     Y10, Y1, Y1;   \
	VPSHUFB   Y1, Y12, Y1;   \
	VPSHUFB   Y0, Y11, Y2;   \
	VPAND     Y2, Y1, Y1;    \
	VPCMPEQB  Y15, Y1, Y1;   \
	VPMOVMSKB Y1, words;     \
	NOTL      words

#define OFFSET(n) \
	TZCNTQ R10, AX;  \
	ADDL   CX, AX;   \
	BLSRQ  R10, R10; \
	MOVL   AX, (4*n)(BX)

// func startsVector(set *Set, s string, offsets []int32) (count int)
TEXT ·startsVector(SB), NOSPLIT, $0-56
	MOVQ           set+0(FP), DI
	MOVQ           s_base+8(FP), SI
	MOVQ           offsets_base+24(FP), DX
	MOVL           Set_high(DI), R8
	VBROADCASTI128 Set_nibbles(DI), Y8
	VBROADCASTI128 nibbleBit<>(SB), Y9
	VPBROADCASTB   bytes<>+0(SB), Y10
	VPBROADCASTB   bytes<>+1(SB), Y13
	VBROADCASTI128 lowNibble<>(SB), Y11
	VPAND          Y13, Y11, Y11
	VBROADCASTI128 highNibble<>(SB), Y12
	VPBROADCASTB   bytes<>+5(SB), Y14
	VPXOR          Y15, Y15, Y15
	XORL           CX, CX
	XORL           R9, R9                 // 1 if the last block ended in a word

block:
	STARTS((SI)(CX*1), R10, R11)
	STARTS(32(SI)(CX*1), R12, R13)
	SHLQ    $32, R12
	ORQ     R12, R10
	SHLQ    $32, R13
	ORQ     R13, R11
	LEAQ    (R9)(R11*2), AX
	ANDQ    R11, AX
	ANDNQ   R10, AX, R10
	MOVQ    R11, R9
	SHRQ    $63, R9
	MOVQ    DX, BX
	POPCNTQ R10, AX
	LEAQ    (DX)(AX*4), DX

batch:
	OFFSET(0); OFFSET(1); OFFSET(2); OFFSET(3); OFFSET(4); OFFSET(5)
	ADDQ  $24, BX
	TESTQ R10, R10
	JNZ   batch
	ADDQ  $64, CX
	CMPQ  CX, s_len+16(FP)
	JLT   block
	SUBQ  offsets_base+24(FP), DX
	SHRQ  $2, DX
	MOVQ  DX, count+48(FP)
	VZEROUPPER
	RET
