#pragma once

#include "GameplayTagContainer.h"

// ALS: AlsGameplayTags.h declares such tags, and AlsCharacterExample.cpp converts them.
class FNativeGameplayTag
{
public:
	explicit FNativeGameplayTag(const TCHAR* Name) : Tag{Name}
	{
		FGameplayTag::DoubleKnown().AddUnique(Tag);
	}
	operator FGameplayTag() const { return Tag; }

private:
	FGameplayTag Tag;
};
#define UE_DECLARE_GAMEPLAY_TAG_EXTERN(Name) extern FNativeGameplayTag Name;

// Unconfirmed.
#define UE_DEFINE_GAMEPLAY_TAG(Name, Text) FNativeGameplayTag Name(L"" Text);
