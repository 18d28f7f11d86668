#include "GameplayTagContainer.h"

TArray<FGameplayTag>& FGameplayTag::DoubleKnown()
{
	static TArray<FGameplayTag> Known;
	return Known;
}

FGameplayTag FGameplayTag::RequestGameplayTag(const FName& TagName, bool bErrorIfNotFound)
{
	const int32 Index = DoubleKnown().IndexOfByPredicate(
		[&](const FGameplayTag& Tag) { return TagName == Tag.DoubleName.c_str(); });
	check(Index != INDEX_NONE || !bErrorIfNotFound);
	return Index == INDEX_NONE ? FGameplayTag() : DoubleKnown()[Index];
}

bool FGameplayTag::MatchesTag(const FGameplayTag& Parent) const
{
	return Parent.IsValid() && (DoubleName + L".").starts_with(Parent.DoubleName + L".");
}

bool FGameplayTag::MatchesAny(const FGameplayTagContainer& Parents) const
{
	return std::ranges::any_of(Parents, [&](const FGameplayTag& Tag) { return MatchesTag(Tag); });
}
