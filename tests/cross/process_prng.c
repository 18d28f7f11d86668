// Builds as bcryptprimitives.dll, for the tests alone. Rust programs import ProcessPrng from that
// file, which Windows 10 has and Wine 8.0 lacks.
#include <windows.h>

BOOLEAN NTAPI SystemFunction036(PVOID bytes, ULONG size); // RtlGenRandom

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T size) {
    return SystemFunction036(bytes, (ULONG)size);
}
