#pragma once

#include "CoreMinimal.h"

class UWorld;

// Unconfirmed: the parameters, which are those of AAbilitySystemDebugHUD::ToggleBasicHUD.
struct FConsoleCommandWithWorldAndArgsDelegate
{
	using FDoubleCall = void (*)(const TArray<FString>&, UWorld*);
	static FConsoleCommandWithWorldAndArgsDelegate CreateStatic(FDoubleCall Call) { return {Call}; }

	FDoubleCall DoubleCall;
};

// API newest: its constructor.
struct CORE_API FAutoConsoleCommandWithWorldAndArgs
{
	FAutoConsoleCommandWithWorldAndArgs(const TCHAR* Name, const TCHAR* Help,
		const FConsoleCommandWithWorldAndArgsDelegate& Command);

	/** Runs a command, as typing it would. */
	static void DoubleRun(const TCHAR* Name, UWorld* World);
};
