// Chains, cancels and cooldowns, in an action set and over abilities.

#include "Animation/AnimMontage.h"
#include "ForgiveGameplayAbility.h"
#include "Machines.h"

const FGameplayTag Slash1{L"Action.Slash1"}, Slash2{L"Action.Slash2"}, Slash3{L"Action.Slash3"};
const FGameplayTag Hit{L"State.Hit"};

/** Three slashes on one Input Action, each of 24 frames. The last needs a hit. */
static void DefineSlashes(FPlayer& Player)
{
	UInputAction* Attack = NewObject<UInputAction>();
	for (const auto& [Name, Next] : {std::pair(Slash1, Slash2), {Slash2, Slash3}, {Slash3, {}}})
	{
		FForgiveActionConfig& Config = Player.Set->Actions[Player.Set->Actions.Add({})];
		Config.Action = Name;
		Config.InputAction = Attack;
		Config.Length = 0.4f;
		Config.bFollowUp = !(Name == Slash1);
		if (Next.IsValid())
		{
			Config.Cancels.Add({{}, 0.25f, 0.5f, {}});
			Config.Cancels[0].Into.AddTag(Next);
			Config.Cancels[0].Needs.AddTag(Next == Slash3 ? Hit : FGameplayTag());
		}
	}
	Player.Set->MoveTags.AddTag(Hit);
}

template <class T> static void TapSlash(FPlayer& Player, T& Clock, int32 Frames)
{
	Player.Press(Slash1);
	Player.Fire(Slash1, ETriggerEvent::Completed);
	Clock.Run(Frames);
}

SCENARIO(three_slashes_on_one_input_action_make_a_chain_at_each_frame_rate)
{
	for (const int32 Rate : FrameRates)
	{
		FPlayer Player;
		Player.DeltaTime = 1.0f / static_cast<float>(Rate);
		DefineSlashes(Player);
		Player.Start();
		TapSlash(Player, Player, Rate / 5);
		TapSlash(Player, Player, Rate / 5);
		EXPECT(Player.Did({Slash1, Slash2}) && Player.Intents->GetMove() == Slash2);
		Player.Intents->SetTag(Hit, true);
		// The second slash is over, and its cancel is not.
		Player.Run(Rate * 3 / 10);
		EXPECT(!Player.Intents->GetMove().IsValid());
		TapSlash(Player, Player, Rate);
		TapSlash(Player, Player, 1);
		EXPECT(Player.Did({Slash1, Slash2, Slash3, Slash1}) && !Player.Intents->HasTag(Hit));
		EXPECT(Player.Intents->GetStats().Requested == 4 && Player.Losses.empty());
	}
}

SCENARIO(a_hit_counts_for_its_own_move_and_a_lost_press_names_the_running_one)
{
	FPlayer Player;
	DefineSlashes(Player);
	Player.Start();
	TapSlash(Player, Player, 16);
	Player.Intents->SetTag(Hit, true);
	TapSlash(Player, Player, 15);
	TapSlash(Player, Player, 40);
	if (EXPECT(Player.Did({Slash1, Slash2}) && Player.Losses.size() == 1))
	{
		const FForgiveWhy& Why = Player.Losses[0].second;
		Expect(Why.Cause == EForgiveCause::NoCancel && Why.OtherAction == Slash2, *Why.Text);
	}
}

SCENARIO(a_cooldown_holds_a_press_back_and_stands_still_in_hit_stop)
{
	FPlayer Player;
	Player.Define(Dodge).Cooldown = 0.5f;
	Player.Start();
	Player.Press(Dodge);
	Player.Intents->FreezeFor(0.2f);
	Player.Run(39);
	EXPECT(Near(Player.Intents->GetCooldownLeft(Dodge), 0.05));
	Player.Press(Dodge);
	Player.Run(5);
	EXPECT(Player.Did({Dodge, Dodge}) && Near(Player.Consumed[1].Waited, 0.05));
}

/** Its handler plays the one montage of all three slashes, which gives them their length. */
struct FAnimatedSlasher : FPlayer
{
	FAnimatedSlasher()
	{
		Character->GetMesh()->DoubleAnimInstance = Animator;
		Montage->DoubleLength = 0.4f;
		DefineSlashes(*this);
		for (FForgiveActionConfig& Config : Set->Actions)
		{
			Config.Length = 0;
			Set->Montages.Add(Config.Action, Montage);
		}
		Start();
		Intents->OnConsumed.DoubleListen(
			[this](const FForgiveIntent&) { Animator->DoublePlay(Montage); });
	}

	UAnimInstance* Animator = NewObject<UAnimInstance>();
	UAnimMontage* Montage = NewObject<UAnimMontage>();
};

SCENARIO(a_move_ends_with_a_montage_that_is_interrupted_or_over_early)
{
	for (const bool bInterrupted : {true, false})
	{
		FAnimatedSlasher Player;
		TapSlash(Player, Player, 15);
		EXPECT(Player.Intents->GetMove() == Slash1);
		bInterrupted ? Player.Animator->DoublePlay(nullptr)
					 : void(Player.Montage->DoubleLength = 0.2f);
		Player.Run(2);
		TapSlash(Player, Player, 1);
		EXPECT(Player.Did({Slash1, Slash1}));
	}
}

SCENARIO(a_montage_that_plays_out_or_starts_again_keeps_the_chain)
{
	FAnimatedSlasher Player;
	TapSlash(Player, Player, 16);
	TapSlash(Player, Player, 20);
	EXPECT(Player.Intents->GetMove() == Slash2);
	Player.Intents->SetTag(Hit, true);
	Player.Run(7);
	TapSlash(Player, Player, 1);
	EXPECT(Player.Did({Slash1, Slash2, Slash3}));
}

SCENARIO(a_wrong_cancel_is_named)
{
	FPlayer Player;
	DefineSlashes(Player);
	Player.Set->Actions[0].Cancels[0].End = 0.1f;
	Player.Set->Actions[2].Cancels.Add({});
	Player.Start();
	EXPECT(Logged(TEXT("cancel 0 of Action.Slash1 is left out")));
	EXPECT(Logged(TEXT("cancel 0 of Action.Slash3 is left out, because its Into")));
}

/** Each slash is an ability that owns a tag, is blocked by it, and blocks the others. */
struct FAbleSlashers : FMachines
{
	explicit FAbleSlashers(ESeat InSeat) : FMachines(InSeat)
	{
		for (auto& Class : Slashes)
		{
			Class.Defaults.Montage = NewObject<UAnimMontage>();
			Class.Defaults.Name = {L"Ability.Slash"};
			Class.Defaults.Blocks = {L"Ability"};
			Class.Defaults.Owns = {L"State.Attacking.Slash"};
			Class.Defaults.BlockedBy = Attacking;
		}
	}

	void Start(float Cooldown1 = 0)
	{
		FMachines::Start(
			[=, this](FCaster& Side)
			{
				DefineSlashes(Side);
				Side.Set->Actions[0].Cooldown = Cooldown1;
				for (int32 Index = 0; Index < 3; ++Index)
				{
					Side.Grant(Side.Set->Actions[Index].Action, Slashes[Index]);
				}
			});
	}

	/** Whether just that slash is active, on the player's machine and on its server. */
	bool IsIn(int32 Slash)
	{
		return std::ranges::all_of(Slashes,
			[&](UClass& Class)
			{
				const bool bWanted = &Class == &Slashes[Slash];
				return Player.IsActive(Class) == bWanted &&
					Other.IsActive(Class) == (bWanted && Seat == ESeat::Client);
			});
	}

	TAbilityClass<UForgiveGameplayAbility> Slashes[3];
};

SCENARIO(a_chain_of_abilities_runs_through_hit_stop_in_each_seat)
{
	for (const ESeat Seat : {ESeat::Alone, ESeat::Host, ESeat::Client})
	{
		const FContext Context(SeatNames[static_cast<int32>(Seat)]);
		FAbleSlashers Game(Seat);
		Game.Start();
		TapSlash(Game.Player, Game, 12);
		EXPECT(Game.IsIn(0));
		// This one travels faster, so the server's cancel is not yet open.
		Game.Delay = 1;
		TapSlash(Game.Player, Game, 10);
		EXPECT(Game.IsIn(1));
		for (FCaster* Side : {&Game.Player, &Game.Other})
		{
			Side->Intents->SetTag(Hit, true);
			Side->Intents->FreezeFor(0.4f);
		}
		Game.Run(30);
		TapSlash(Game.Player, Game, 10);
		EXPECT(Game.IsIn(2) && Game.Player.Did({Slash1, Slash2, Slash3}));
		EXPECT(Game.Player.System->DoubleFailures.IsEmpty() &&
			Game.Other.System->DoubleFailures.IsEmpty());
	}
}

SCENARIO(a_server_refuses_a_cancel_that_is_early_or_lacks_its_hit)
{
	FAbleSlashers Early(ESeat::Client), Missed(ESeat::Client);
	Early.Player.Component->ServerWindowMargin = 1;
	Early.Start();
	TapSlash(Early.Player, Early, 5);
	EXPECT(Early.Player.System->TryActivateAbilityByClass(&Early.Slashes[1]));
	Early.Run(15);
	EXPECT(Early.Other.IsActive(Early.Slashes[0]) && !Early.Player.IsActive(Early.Slashes[1]));

	Missed.Start();
	TapSlash(Missed.Player, Missed, 8);
	Missed.Other.Intents->SetTag(Hit, true);
	Missed.Run(8);
	TapSlash(Missed.Player, Missed, 16);
	Missed.Player.Intents->SetTag(Hit, true);
	TapSlash(Missed.Player, Missed, 15);
	EXPECT(Missed.Player.Did({Slash1, Slash2, Slash3}) && Missed.Other.IsActive(Missed.Slashes[1]));
}

SCENARIO(a_cooldown_that_is_checked_twice_or_by_no_server_is_logged_once)
{
	for (const bool bTwice : {true, false})
	{
		FAbleSlashers Game(bTwice ? ESeat::Alone : ESeat::Client);
		Game.Slashes[0].Defaults.CooldownTags.AddTag(bTwice ? Cooldown : FGameplayTag());
		Game.Start(1);
		TapSlash(Game.Player, Game, 10);
		EXPECT(GDoubleLog.size() == 1 &&
			Logged(bTwice ? TEXT("both its rules and") : TEXT("the server does not check")));
	}
}
