// A client and a server, with a delay between them.

#include "Link.h"

#include <random>

PREDICTED_WAYS(both_sides_find_the_same_edge_at_every_frame_rate)
{
	for (const int32 Rate : FrameRates)
	{
		for (const int32 Frames : {Rate / 10, Rate / 10 + 1})
		{
			FLink Link(Rate);
			// Late in a session, when a float time stamp is at its coarsest.
			Link.Client.Movement->GetPredictionData_Client_Character()->CurrentTimeStamp = 230;
			Link.Server.Movement->DoubleServerReceive({230, 0, {}});
			Link.OnBoth([](FJumper& Side) { Side.RemoveFloor(); });
			Link.Run(Frames);
			Link.Client.Tap();
			Link.Run(20);
			const size_t Expected = Frames * 10 <= Rate;
			EXPECT(Link.Client.Jumps.size() == Expected && Link.Server.Jumps.size() == Expected);
			EXPECT(Link.Corrections() == 0);
		}
	}
}

/** The client predicts a landing in move 2. The server lands in move `ServerLands`. */
static void MispredictTheLanding(FLink& Link, int32 ServerLands)
{
	Link.Client.Drop(2);
	Link.Server.Drop(ServerLands);
	Link.OnBoth([](FJumper& Side) { Side.Character->JumpMaxHoldTime = 0.3f; });
	Link.Client.Press();
}

PREDICTED_WAYS(a_replay_moves_the_jump_to_the_corrected_landing_and_counts_it_once)
{
	FLink Link;
	MispredictTheLanding(Link, 5);
	// The first correction arrives in this frame, and alone must be enough.
	Link.Run(9);
	EXPECT(Link.Corrections() == 1 && Link.Agrees());
	EXPECT(Link.Client.Made({Ground}) && Link.Server.Made({Ground}) && Link.Client.Body.Rise > 400);
	const FForgiveStats Stats = Link.Client.Jump->GetStats();
	EXPECT(Stats.Requested == 1 && Stats.RescuedByBuffer == 1);
}

PREDICTED_WAYS(a_correction_gives_back_a_press_that_only_the_client_had_spent)
{
	FLink Link;
	MispredictTheLanding(Link, 6);
	// The server corrects no move before the fourth, which follows the client's jump.
	Link.bServerCompares = false;
	Link.Run(7);
	Link.bServerCompares = true;
	Link.Run(5);
	EXPECT(Link.Corrections() == 1 && Link.Agrees());
	EXPECT(Link.Server.Made({Ground}) && Link.Client.Body.Rise > 400);
}

PREDICTED_WAYS(a_correction_without_the_servers_state_replays_from_the_saved_move)
{
	FLink Link;
	MispredictTheLanding(Link, 5);
	Link.Run(5);
	// The server goes on past the move that it corrects, and only then answers.
	Link.bServerCompares = false;
	Link.Down.clear();
	Link.Run(5);
	EXPECT(Link.Corrections() == 1 && Link.Agrees() && Link.Client.Body.Rise > 400);
}

PREDICTED_WAYS(a_correction_takes_away_a_coyote_jump_after_a_knockback)
{
	FLink Link;
	Link.OnBoth([](FJumper& Side) { Side.RemoveFloor(); });
	Link.Server.Character->LaunchCharacter(FVector(0, 0, -100), false, true);
	Link.Run(3);
	Link.Client.Tap();
	Link.Run(6);
	EXPECT(Link.Client.Made({Coyote}) && Link.Server.Made({}));
	EXPECT(Link.Agrees() && Link.Client.Body.Rise < 0);
}

EACH_WAY(a_press_made_just_before_a_replay_is_kept)
{
	FLink Link;
	Link.Server.Body.X = 50;
	Link.Run(8);
	Link.Client.Tap();
	Link.Run();
	if (!GWay->Predicts() && !DoubleHolds("ReplayKeepsPress"))
	{
		// Such an engine loses the stock jump's press. This one waits for a frame with no replay.
		EXPECT(Link.Client.Made({}) && Link.Client.Jump->IsJumpPending());
		return;
	}
	EXPECT(Link.Corrections() == 1 && Link.Client.Made({Ground}));
	EXPECT(Link.Agrees() && Link.ServerJumps == 1);
}

PREDICTED_WAYS(an_old_or_cut_correction_changes_nothing)
{
	FLink Link;
	MispredictTheLanding(Link, 5);
	Link.Run(5);
	FArchive Correction = Link.Down.front();
	Link.Run(3);
	// A newer correction overtakes it, and is still to be replayed.
	Link.Client.Movement->DoubleClientReceive(Link.Down.back());
	Link.Client.Movement->DoubleClientReceive(Correction);
	Correction.DoubleBits.resize(Correction.DoubleBits.size() - 200);
	Link.Client.Movement->DoubleClientReceive(Correction);
	Link.Down.clear();
	EXPECT(Link.Agrees());
}

PREDICTED_WAYS(a_client_that_ignores_corrections_keeps_its_own_jump)
{
	FLink Link;
	MispredictTheLanding(Link, 5);
	Link.Client.Movement->bDoubleIgnoresCorrections = true;
	Link.Run(9);
	EXPECT(!Link.Client.Jump->IsJumpPending() && Link.Client.Character->JumpCurrentCount == 1);
}

PREDICTED_WAYS(a_server_that_takes_over_does_not_repeat_the_clients_press)
{
	FLink Link;
	Link.Client.Tap();
	Link.Run(80);
	Link.Server.Controller->bDoubleLocal = true;
	Link.Server.Run(10);
	EXPECT(Link.Server.Made({Ground}));
}

PREDICTED_WAYS(a_client_that_claims_a_press_in_every_move_gets_no_extra_jump)
{
	FJumper Server;
	Server.RemoveFloor();
	for (int32 Move = 1; Move < 100; ++Move)
	{
		Server.Movement->DoubleServerReceive({static_cast<float>(Move) / 60, 0xFF, {}});
	}
	EXPECT(Server.Made({Ground}));
}

EACH_WAY(random_play_is_corrected_only_for_knockbacks_and_lost_moves)
{
	int32 Jumps = 0, Combined = 0, Corrections = 0;
	for (uint32 Seed = 0; Seed < 12; ++Seed)
	{
		UObject::DoubleCollectAll();
		std::mt19937 Random(Seed);
		const bool bKnockbacks = Seed % 2 == 1;
		FLink Link;
		Link.Client.Movement->bDoubleCombines = true;
		Link.OnBoth(
			[&](FJumper& Side)
			{
				Side.Character->JumpMaxCount = static_cast<int32>(1 + Seed % 3);
				Side.Character->JumpMaxHoldTime = Seed % 4 < 2 ? 0 : 0.11f;
				Side.Movement->DoubleSpeed = 100;
				Side.Character->GetWorld()->DoubleLedge = 801;
			});
		for (int32 Frame = 0; Frame < 600; ++Frame)
		{
			Link.Client.DeltaTime = static_cast<float>(5 + Random() % 25) / 1000;
			const auto Roll = Random() % 100;
			if (Roll < 5)
			{
				Link.Client.Press();
			}
			if (Roll > 2 && Roll < 15)
			{
				Link.Client.Release();
			}
			if (bKnockbacks && Roll == 99 && Frame < 550)
			{
				Link.Server.Character->LaunchCharacter(FVector(0, 0, 200), false, true);
			}
			Link.Lose += bKnockbacks && Roll > 95 && Frame < 550;
			Link.Run();
		}
		Link.Run(40);
		EXPECT(bKnockbacks ? Link.Meets() : Link.Agrees());
		EXPECT(bKnockbacks ||
			(Link.Corrections() == 0 && std::ssize(Link.Client.Jumps) == Link.ServerJumps));
		Jumps += Link.ServerJumps;
		Combined += Link.Client.Movement->DoubleCombined;
		Corrections += Link.Corrections();
	}
	EXPECT(Jumps > 60 && Combined > 600 && Corrections > 20);
}

EACH_WAY(a_held_press_whose_move_is_lost_jumps_a_move_late)
{
	FLink Link;
	Link.OnBoth([](FJumper& Side) { Side.Character->JumpMaxHoldTime = 0.3f; });
	Link.Client.Movement->bDoubleSendsAgain = false;
	Link.Run(12);
	Link.Lose = 1;
	Link.Client.Press();
	Link.Run(40);
	EXPECT(Link.ServerJumps == 1 && Link.Meets() && Link.Client.Body.Z > 100);
}

PREDICTED_WAYS(a_tap_whose_move_is_lost_is_sent_again)
{
	FLink Link;
	Link.Run(12);
	Link.Lose = 1;
	Link.Client.Tap();
	Link.Run(20);
	EXPECT(Link.ServerJumps == 1 && Link.Agrees() && Link.Corrections() == 0);
}

template <class Base> struct TCounting : Base
{
	using Base::Base;
	void Jump() override { ++Calls.first, Base::Jump(); }
	void StopJumping() override { ++Calls.second, Base::StopJumping(); }

	std::pair<int32, int32> Calls;
};

/** How often a server's engine calls Jump and StopJumping for a jump that is held for 12 moves. */
template <class Base, class MovementClass> static std::pair<int32, int32> CountServerCalls()
{
	ACharacter* Sides[2];
	for (ACharacter*& Side : Sides)
	{
		Side = SpawnWith<TCounting<Base>, MovementClass>(NewObject<UWorld>());
		Side->JumpMaxHoldTime = 0.3f;
		Side->DispatchBeginPlay();
	}
	Sides[0]->bDoubleAuthority = false;
	Sides[0]->Jump();
	for (int32 Move = 0; Move < 15; ++Move)
	{
		Move == 12 ? Sides[0]->StopJumping() : void();
		Sides[0]->GetWorld()->Tick(LEVELTICK_All, 1.0f / 60);
	}
	for (const FDoubleServerMove& Move : Sides[0]->GetCharacterMovement()->DoubleSent)
	{
		Sides[1]->GetCharacterMovement()->DoubleServerReceive(Move);
	}
	return static_cast<TCounting<Base>*>(Sides[1])->Calls;
}

SCENARIO(a_server_calls_jump_and_stop_jumping_as_often_as_for_the_stock_jump)
{
	const auto Stock = CountServerCalls<ACharacter, UCharacterMovementComponent>();
	EXPECT(Stock == (DoubleHolds("FlagsCallJump") ? std::pair(1, 3) : std::pair(0, 0)));
	EXPECT((CountServerCalls<AForgiveCharacter, UForgiveMovementComponent>() == Stock));
	EXPECT((CountServerCalls<ACharacter, UForgiveMovementComponent>() == Stock));
	EXPECT((CountServerCalls<AHero, UHeroMovement>() == Stock));
}

PREDICTED_WAYS(a_press_that_a_replay_loses_again_is_announced_once)
{
	FLink Link;
	Link.Delay = 16;
	Link.OnBoth([](FJumper& Side) { Side.Drop(100); });
	Link.Server.Body.X = 50;
	Link.Client.Tap();
	Link.Run(80);
	EXPECT(Link.Corrections() > 0 && Link.Client.Lost({EForgiveCause::Airborne}));
}

PREDICTED_WAYS(a_revoke_on_the_client_outlasts_a_replay)
{
	FLink Link;
	Link.Server.Body.X = 50;
	Link.Run(7);
	Link.Client.Movement->AddImpulse(FVector(0, 0, 900), true);
	Link.Client.Jump->RevokeCoyote();
	Link.Client.RemoveFloor();
	Link.Run(2);
	EXPECT(Link.Corrections() > 0 && !Link.Client.Jump->IsInCoyote());
}

SOME_WAYS(an_added_component_keeps_a_press_that_a_replay_leaves_in_the_air, !GWay->Predicts())
{
	FLink Link;
	// The server's word is that the character stood, and the replay then takes it over a ledge.
	Link.Server.Body.X = 50;
	Link.Run(8);
	Link.Client.World->DoubleLedge = 40;
	Link.Client.Tap();
	Link.Run();
	EXPECT(Link.Corrections() == 1 && Link.Client.Made({}) && Link.Client.Jump->IsJumpPending());
}

SOME_WAYS(a_games_own_flag_travels_beside_the_jumps, GWay->Kind == FWay::Embedded)
{
	FLink Link;
	Link.OnBoth(
		[](FJumper& Side)
		{
			Side.Jump->JumpCondition = [&](EForgiveJumpSource)
			{ return Cast<UHeroMovement>(Side.Movement)->bSprints; };
		});
	Link.Client.Press();
	Link.Run(3);
	Cast<UHeroMovement>(Link.Client.Movement)->bSprints = true;
	Link.Run(10);
	EXPECT(Link.Server.Made({Ground}) && Link.Agrees() && Link.Corrections() == 0);
}

SCENARIO(a_saved_move_that_sets_one_of_the_jumps_flags_is_logged_once)
{
	struct FSprinting : FForgiveSavedMove
	{
		uint8 GetCompressedFlags() const override { return FLAG_Custom_2; }
	};
	FJumper Player;
	auto& Data = *Player.Movement->GetPredictionData_Client_Character();
	Player.Character->bDoubleAuthority = false;
	Data.SavedMoves.Add(MakeShared<FSprinting>());
	Player.Run(3);
	EXPECT(GDoubleLog.size() == 1 && Logged(TEXT("takes FLAG_Custom_2")));
}
