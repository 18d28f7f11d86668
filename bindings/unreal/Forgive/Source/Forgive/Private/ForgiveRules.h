#pragma once

#include "CoreMinimal.h"
#include "ForgiveIntentComponent.h"
#include "ForgiveLog.h"

class UForgiveActionSet;

/** An action set, turned into the library's actions, queues, tag masks and patterns. */
struct FForgiveRules
{
	/** Leaves out each part of Set that has a fault. The caller destroys Intents. */
	explicit FForgiveRules(const UForgiveActionSet* Set);

	fgv_intents Intents = {};
	/** By the library's action id. */
	TArray<UForgiveIntentComponent::FAction> Actions;
	/** By the library's tag bit. */
	TArray<FGameplayTag> Tags;
	TArray<UForgiveIntentComponent::FControl> Controls;
	TArray<FString> Faults;

private:
	void DefineQueues(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap);
	void DefineControls(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap);
	FString Define(const UForgiveActionSet& Set, const FForgiveActionConfig& Config,
		const FForgiveErrorTrap& Trap);
	void BindPatterns(const FForgiveActionConfig& Config);
	void ShareButtons();
};
