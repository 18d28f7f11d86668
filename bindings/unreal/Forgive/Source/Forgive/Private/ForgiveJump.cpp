// The jump's library object, and what a game can read from it.

#include "ForgiveJump.h"

#include "ForgiveConvert.h"
#include "ForgiveJumpComponent.h"
#include "ForgiveLog.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "Misc/ScopeLock.h"

/** Without run-time types, this is how a jump is found in a class that the plugin does not know. */
struct FForgiveJumps
{
	static FForgiveJumps& Get()
	{
		static FForgiveJumps Jumps;
		return Jumps;
	}

	/** Components are also made on the thread that loads levels. */
	FCriticalSection Lock;
	TMap<const UActorComponent*, FForgiveJump*> ByComponent;
};

FForgiveJump::FForgiveJump(UActorComponent& InComponent, uint8 InHeldFlag, uint8 InClearedFlag)
	: Component(InComponent), ReadSettings([] {}), HeldFlag(InHeldFlag), ClearedFlag(InClearedFlag)
{
	FForgiveJumps& Jumps = FForgiveJumps::Get();
	FScopeLock Locked(&Jumps.Lock);
	Jumps.ByComponent.Add(&Component, this);
}

FForgiveJump::~FForgiveJump()
{
	if (Handle.id != 0)
	{
		fgv_jump_destroy(Handle);
	}
	FForgiveJumps& Jumps = FForgiveJumps::Get();
	FScopeLock Locked(&Jumps.Lock);
	Jumps.ByComponent.Remove(&Component);
}

FForgiveJump* FForgiveJump::Find(const AActor* Actor)
{
	const ACharacter* Character = Cast<ACharacter>(Actor);
	if (!Character)
	{
		return nullptr;
	}
	FForgiveJumps& Jumps = FForgiveJumps::Get();
	FScopeLock Locked(&Jumps.Lock);
	FForgiveJump* Own = Jumps.ByComponent.FindRef(Character->GetCharacterMovement());
	return Own ? Own
			   : Jumps.ByComponent.FindRef(Actor->FindComponentByClass<UForgiveJumpComponent>());
}

ACharacter* FForgiveJump::GetCharacter() const
{
	return Cast<ACharacter>(Component.GetOwner());
}

UCharacterMovementComponent* FForgiveJump::GetMovement() const
{
	const ACharacter* Character = GetCharacter();
	return Character ? Character->GetCharacterMovement() : nullptr;
}

fgv_time FForgiveJump::Now() const
{
	return ForgiveConvert::ToTime(Clock);
}

/** Makes the library's object, or tells it of changed settings. */
void FForgiveJump::Configure() const
{
	ReadSettings();
	fgv_jump_config Config = {};
	fgv_jump_config_init(&Config, sizeof Config, ForgiveConvert::UnitsPerSecond);
	Config.buffer_window = ForgiveConvert::ToWindow(BufferWindow);
	Config.coyote_window = ForgiveConvert::ToWindow(CoyoteWindow);
	// The movement mode, unlike a ground probe, is never stale after a take-off.
	Config.takeoff_guard = 0;
	Config.wall_window = WallJump.bEnabled ? ForgiveConvert::ToWindow(WallJump.Window) : 0;
	// The count is full while walls are off too, so that a game can turn them on in a fall.
	Config.wall_jumps =
		WallJump.MaxCount > 0 ? static_cast<uint32>(WallJump.MaxCount) : FGV_UNLIMITED;
	if (Handle.id == 0)
	{
		fgv_jump_create(&Config, &Handle);
		fgv_jump_keep_losses(Handle, 16);
	}
	// Each call of configure would take room in a capture.
	else if (FMemory::Memcmp(&Config, &Configured, sizeof Config) != 0)
	{
		fgv_jump_configure(Handle, &Config);
	}
	Configured = Config;
}

/** Gives the settings what the file's [jump] table has for them. */
void FForgiveJump::LoadRules(const FString& Rules)
{
	ReadSettings();
	int32& MaxCount = GetCharacter()->JumpMaxCount;
	// No file is likely to give this, so a key that is left out shows.
	constexpr uint32 Unset = 7654321;
	fgv_jump_config Config = {};
	fgv_jump_config_init(&Config, sizeof Config, ForgiveConvert::UnitsPerSecond);
	Config.buffer_window = Config.coyote_window = Config.wall_window = Config.air_jumps =
		Config.wall_jumps = Unset;
	fgv_jump Reader = {};
	fgv_jump_create(&Config, &Reader);
	ForgiveConvert::LoadRules(&fgv_jump_load_rules, Reader, Rules);
	fgv_jump_get_config(Reader, &Config, sizeof Config);
	fgv_jump_destroy(Reader);

	const auto Take = [](float& Setting, fgv_time Given)
	{ Setting = Given == Unset ? Setting : ForgiveConvert::ToSeconds(Given); };
	Take(BufferWindow, Config.buffer_window);
	Take(CoyoteWindow, Config.coyote_window);
	Take(WallJump.Window, Config.wall_window);
	if (Config.air_jumps != Unset)
	{
		MaxCount = static_cast<int32>(FMath::Min(Config.air_jumps, Unset)) + 1;
	}
	if (Config.wall_jumps != Unset)
	{
		// A Max Count of 0 sets no limit.
		WallJump.bEnabled = WallJump.bEnabled && Config.wall_jumps > 0;
		WallJump.MaxCount = Config.wall_jumps < Unset ? static_cast<int32>(Config.wall_jumps) : 0;
	}
	WriteSettings();
}

fgv_jump FForgiveJump::GetHandle() const
{
	if (Handle.id == 0)
	{
		Configure();
	}
	return Handle;
}

fgv_jump_state FForgiveJump::GetState() const
{
	fgv_jump_state State = {};
	fgv_jump_get_state(GetHandle(), &State, sizeof State);
	return State;
}

bool FForgiveJump::CanRequestJump() const
{
	const ACharacter* Character = GetCharacter();
	if (!GetMovement() || Character->JumpMaxCount <= 0)
	{
		return false;
	}
	ReadSettings();
	// The state is as of the last move's start, when the character may still have been standing.
	const fgv_jump_state State = GetState();
	return BufferWindow > 0 || Character->CanJump() || State.in_coyote || State.wall_side != 0 ||
		(State.grounded && CoyoteWindow > 0);
}

bool FForgiveJump::IsJumpPending() const
{
	return GetState().pending != 0;
}

bool FForgiveJump::IsInCoyote() const
{
	return GetState().in_coyote != 0;
}

void FForgiveJump::SetJumpCondition(const FForgiveJumpCondition& Condition)
{
	JumpCondition = [Condition](EForgiveJumpSource Source)
	{ return !Condition.IsBound() || Condition.Execute(Source); };
}

FForgiveWhy FForgiveJump::Describe(const fgv_why& Found) const
{
	char Text[256] = {};
	fgv_jump_describe(Handle, &Found, Text, sizeof Text);
	return ForgiveConvert::ToWhy(Found, Text);
}

bool FForgiveJump::Explain(FForgiveWhy& Why) const
{
	fgv_why Found = {};
	const bool bFound = fgv_jump_explain(GetHandle(), &Found, sizeof Found) == FGV_OK;
	Why = bFound ? Describe(Found) : FForgiveWhy();
	return bFound;
}

void FForgiveJump::ReportLosses()
{
	fgv_why Found = {};
	while (fgv_jump_take_loss(GetHandle(), &Found, sizeof Found) == FGV_OK)
	{
		if (OnJumpLost)
		{
			OnJumpLost(Describe(Found));
		}
	}
}

void FForgiveJump::Complain(const TCHAR* Advice)
{
	if (!bComplained)
	{
		bComplained = true;
		UE_LOG(LogForgive, Error, TEXT("%s loses jumps: %s."), *GetNameSafe(Component.GetOwner()),
			Advice);
	}
}

FForgiveStats FForgiveJump::GetStats() const
{
	fgv_stats Stats = {};
	fgv_jump_get_stats(GetHandle(), &Stats, sizeof Stats);
	return ForgiveConvert::ToStats(Stats);
}

void FForgiveJump::ResetStats()
{
	fgv_jump_reset_stats(GetHandle());
}

float FForgiveJump::SuggestWindow(uint32 Window, float Share) const
{
	fgv_time Suggested = 0;
	fgv_jump_suggest_window(GetHandle(), Window, Share, &Suggested);
	return ForgiveConvert::ToSeconds(Suggested);
}

float FForgiveJump::SuggestBufferWindow(float Share) const
{
	return SuggestWindow(FGV_WINDOW_BUFFER, Share);
}

float FForgiveJump::SuggestCoyoteWindow(float Share) const
{
	return SuggestWindow(FGV_WINDOW_COYOTE, Share);
}
