// An action set whose rules are the text of a rules file.

#include "ForgiveRules.h"

#include "ForgiveActionSet.h"
#include "ForgiveConvert.h"

/** The gameplay tag that a name of the file stands for. */
FGameplayTag FForgiveRules::FindTag(const char* Name, const TCHAR* Parent)
{
	const FString Whole = UTF8_TO_TCHAR(Name);
	const FString Child = FString::Printf(TEXT("%s.%s"), Parent, *Whole);
	for (const FString& Each : {FString::Printf(TEXT("Forgive.%s"), *Whole), Child, Whole})
	{
		const FGameplayTag Tag = FGameplayTag::RequestGameplayTag(FName(*Each), false);
		if (Tag.IsValid())
		{
			return Tag;
		}
	}
	bRefused = true;
	const bool bHasParent = FCStringAnsi::Strstr(Name, ".") != nullptr;
	Faults.Add(FString::Printf(TEXT("its Rules are left out, because \"%s\" needs a gameplay tag, "
									"so add %s to the project"),
		*Whole, bHasParent ? *Whole : *Child));
	return FGameplayTag();
}

void FForgiveRules::Load(const UForgiveActionSet& Set, const FForgiveErrorTrap& Trap)
{
	if (!Set.Actions.IsEmpty() || !Set.Queues.IsEmpty())
	{
		Faults.Add(TEXT("its Actions and Queues are left out, because it has Rules"));
	}
	if (ForgiveConvert::LoadRules(&fgv_intents_load_rules, Intents, Set.Rules) != FGV_OK)
	{
		bRefused = true;
		Faults.Add(FString::Printf(TEXT("its Rules are left out, because of %s"), *Trap.Message));
		return;
	}

	bLoaded = true;

	// A name that has left the file keeps its number.
	char Name[256] = {};
	for (uint32 Id = 0; Id < 256 &&
		 fgv_intents_get_action_name(Intents, Id, Name, sizeof Name) == FGV_OK && Name[0];
		 ++Id)
	{
		UForgiveIntentComponent::FAction Action;
		Action.Name = FindTag(Name, TEXT("Action"));
		while (fgv_intents_get_pattern(Intents, Id, static_cast<uint32>(Action.Patterns.Num()),
				   Name, sizeof Name) == FGV_OK &&
			Name[0])
		{
			Action.Patterns.Add(Action.Patterns.Num());
		}
		Actions.Add(Action);
	}
	for (uint32 Bit = 0;
		 fgv_intents_get_tag_name(Intents, Bit, Name, sizeof Name) == FGV_OK && Name[0]; ++Bit)
	{
		Tags.Add(FindTag(Name, TEXT("State")));
	}
	DefineButtons(Set, Trap);
}
