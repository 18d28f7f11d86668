#pragma once

#include "CoreMinimal.h"

// API 5.5, newest: FFileHelper::SaveArrayToFile. Assumed: it makes no folder, as the page is
// silent.
struct CORE_API FFileHelper
{
	static bool SaveArrayToFile(const TArray<uint8>& Array, const TCHAR* Filename);
	// Sentry: AppleSentryReplayEnvelope.cpp.
	static bool LoadFileToString(FString& Result, const TCHAR* Filename);
};
