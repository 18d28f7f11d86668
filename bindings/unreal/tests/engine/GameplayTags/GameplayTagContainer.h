#pragma once

#include "UObject/Object.h"

struct FGameplayTagContainer;

// API: FGameplayTag. Unconfirmed: its methods.
struct GAMEPLAYTAGS_API FGameplayTag
{
	// GASDoc: README.md has the first parameter. Unconfirmed: the second, and that case is ignored.
	static FGameplayTag RequestGameplayTag(const FName& TagName, bool bErrorIfNotFound);
	/** The project's list of tags. */
	static TArray<FGameplayTag>& DoubleKnown();

	bool IsValid() const { return !DoubleName.empty(); }
	bool MatchesTag(const FGameplayTag& Parent) const;
	bool MatchesAny(const FGameplayTagContainer& Parents) const;
	FString ToString() const { return IsValid() ? DoubleName.c_str() : TEXT("None"); }
	bool operator==(const FGameplayTag&) const = default;

	std::wstring DoubleName;
};

// API: FGameplayTagContainer. Unconfirmed: its methods.
struct FGameplayTagContainer
{
	void AddTag(const FGameplayTag& Tag) { Tag.IsValid() ? void(Tags.AddUnique(Tag)) : void(); }
	void AppendTags(const FGameplayTagContainer& Other)
	{
		for (const FGameplayTag& Tag : Other.Tags)
		{
			AddTag(Tag);
		}
	}
	bool HasTag(const FGameplayTag& Parent) const
	{
		return std::any_of(Tags.begin(), Tags.end(),
			[&](const FGameplayTag& Tag) { return Tag.MatchesTag(Parent); });
	}
	bool IsEmpty() const { return Tags.IsEmpty(); }
	auto begin() const { return Tags.begin(); }
	auto end() const { return Tags.end(); }

private:
	TArray<FGameplayTag> Tags;
};
