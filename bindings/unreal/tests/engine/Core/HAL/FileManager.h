#pragma once

#include "CoreMinimal.h"

// Sentry: SentryFileUtils.cpp has Get. Unconfirmed: MakeDirectory.
struct CORE_API IFileManager
{
	static IFileManager Get() { return {}; }
	bool MakeDirectory(const TCHAR* Path, bool Tree);
};
