#pragma once

#include "CoreMinimal.h"

struct CORE_API FPaths
{
	// Sentry: SentryFileUtils.cpp and GenericPlatformSentrySubsystem.cpp.
	static FString ProjectDir() { return Combine(DoubleSaved, TEXT("..")); }
	static FString ProjectSavedDir() { return DoubleSaved; }
	static FString Combine(const FString& Folder, const FString& Name)
	{
		return FString::Printf(TEXT("%s/%s"), *Folder, *Name);
	}
	// API 5.1, newest.
	static FString ConvertRelativePathToFull(const FString& InPath);

	static FString DoubleSaved;
};
