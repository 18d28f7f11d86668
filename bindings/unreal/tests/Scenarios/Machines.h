#pragma once

#include "Animation/AnimInstance.h"
#include "Caster.h"
#include "Components/SkeletalMeshComponent.h"
#include "Link.h"

/** A player with abilities in one seat. The other is its copy on the server, or a host's guest. */
struct FMachines
{
	explicit FMachines(ESeat InSeat) : Seat(InSeat) {}

	template <class F> void Start(F SetUp)
	{
		for (FCaster* Side : {&Player, &Other})
		{
			Side->Character->GetMesh()->DoubleAnimInstance = NewObject<UAnimInstance>();
			SetUp(*Side);
			Side->Start();
		}
		if (Seat != ESeat::Alone)
		{
			// A host's calls reach nobody, but it has a guest's pawn that plays the same classes.
			Other.Controller->bDoubleLocal = false;
		}
		if (Seat == ESeat::Client)
		{
			Player.Character->bDoubleAuthority = false;
			Player.System->DoubleSend = [this](auto Call) { Send(Other, Call); };
			Other.System->DoubleSend = [this](auto Call) { Send(Player, Call); };
		}
		Run();
	}

	void Send(FCaster& To, std::function<void(UAbilitySystemComponent&)> Call)
	{
		Mail.push_back({Delay, [&To, Call] { Call(*To.System); }});
	}

	void Run(int32 Frames = 1)
	{
		for (int32 Frame = 0; Frame < Frames; ++Frame)
		{
			for (size_t Index = 0; Index < Mail.size(); ++Index)
			{
				Mail[Index].first-- == 0 ? std::function(Mail[Index].second)() : void();
			}
			Player.Run();
			Other.Run();
		}
	}

	ESeat Seat;
	FCaster Player, Other;
	int32 Delay = 5;
	std::vector<std::pair<int32, std::function<void()>>> Mail;
};
