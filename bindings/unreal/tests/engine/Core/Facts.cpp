// Each fact is put as it is believed to be. ../README.md lists the same names.

#include "Misc/DoubleFacts.h"

#include "CoreMinimal.h"

std::vector<FDoubleFact>& DoubleFacts()
{
	constexpr bool Needed = true, EitherWay = false;
	static std::vector<FDoubleFact> Facts = {
		{"LiveMoveChecksJump", Needed},
		{"SentMoveChecksJump", Needed},
		{"OneMoreAdmitsJump", Needed},
		{"MoveIsReported", Needed},
		{"NextTickIsThisFrame", Needed},
		{"TimersIgnoreDilation", Needed},
		{"TagsChangeBeforeEvent", Needed},
		{"UnblockingIsAtOnce", Needed},
		{"ActivationIsReportedFirst", Needed},
		{"JumpAsksIsFalling", EitherWay},
		{"FlagsCallJump", EitherWay},
		{"ActiveAbilityPassesCheck", EitherWay},
		{"ReplayKeepsPress", EitherWay},
		{"ReplayIsReported", EitherWay},
		{"SavedMoveKeepsMaxCount", EitherWay},
		{"NewFlagsAreSentAgain", EitherWay},
		{"UnrelatedClassIsRefused", EitherWay},
		{"InputExistsAtRestart", EitherWay},
		{"NewerTicksFirst", EitherWay},
		{"NotifiesMerge", EitherWay},
		{"InterruptedNotifiesTick", EitherWay},
		{"BlendOutIsQueued", EitherWay},
	};
	return Facts;
}

bool DoubleHolds(FDoubleName Name)
{
	FDoubleFact* Fact = DoubleFacts().data();
	for (const FDoubleFact* Last = &DoubleFacts().back(); Fact->Name.Hash != Name.Hash; ++Fact)
	{
		DoubleCheck(Fact != Last, "a fact is listed in Facts.cpp");
	}
	Fact->bAsked = true;
	return Fact->bHolds;
}
