#pragma once

#include "CoreMinimal.h"
#include "ForgiveIntentComponent.h"
#include "ForgiveLog.h"

class UForgiveActionSet;

/** An action set, turned into the library's actions, queues, tag masks and patterns. */
struct FForgiveRules
{
	/**
	 * Leaves out each part of Set that has a fault. The caller destroys Intents. That is a new
	 * buffer, unless Running is one that has the set's earlier Rules.
	 */
	explicit FForgiveRules(const UForgiveActionSet* Set, fgv_intents Running = {});

	fgv_intents Intents = {};
	/** By the library's action id. */
	TArray<UForgiveIntentComponent::FAction> Actions;
	/** By the library's tag bit. */
	TArray<FGameplayTag> Tags;
	TArray<UForgiveIntentComponent::FControl> Controls;
	TArray<FString> Faults;
	/** Whether the set has Rules that the library took, and whether a fault leaves them all out. */
	bool bLoaded = false;
	bool bRefused = false;

private:
	// ForgiveRules.cpp
	void DefineAll(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap);
	void DefineQueues(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap);
	FString Define(const UForgiveActionSet& Set, const FForgiveActionConfig& Config,
		const FForgiveErrorTrap& Trap);
	void AddCancels(int32 Id, const FForgiveActionConfig& Config, const FForgiveErrorTrap& Trap);

	// ForgiveRulesPatterns.cpp
	void SetControls(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap);
	void DefineButtons(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap);
	void BindPatterns(const FForgiveActionConfig& Config);
	void ShareButtons();
	void CheckControls(const UForgiveActionSet& Set);

	// ForgiveRulesFile.cpp
	void Load(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap);
	FGameplayTag FindTag(const char* Name, const TCHAR* Parent);

	/** The Input Actions that several actions share. */
	TArray<const UInputAction*> SharedInputs;
};
