using Goap;

namespace IdleFighter
{
sealed class Attack : AttackNearestEnemy
{
    readonly Arena arena;

    public Attack(Arena arena) : base("attack_nearest_enemy")
    {
        this.arena = arena;
        Cost = 2;
        Needs.Add("not health_low");
        Effects.Add("enemy_count -= 1");
        Enemies.Add("enemy");
        Range = 1.2f;
        Swing = 0.6;
    }

    public override bool Strike(Context attacker, Entity target, double damage) => arena.Strike(
        target);
}

sealed class Flee : GoapAction
{
    public Flee() : base("flee")
    {
        Cost = 1;
        Needs.Add("health_low");
        Effects.Add("at_safe_zone");
        Range = 0.5f;
    }

    protected override Check OnCheck(Context context) => Check.At(Arena.SafeZone);
}

static class Fighter
{
    public static AgentType CreateType(Arena arena, World world)
    {
        Domain domain = CreateDomain(arena, world.Instance);
        Id healthLow = domain.Fact("health_low");
        Id atSafeZone = domain.Fact("at_safe_zone");
        Id enemyCount = domain.Fact("enemy_count");
        return new AgentType(domain, new AgentTypeOptions {
            World = world,
            Speed = 4,
            Sensed = { "health_low", "at_safe_zone", "enemy_count" },
            Sense =
                context =>
            {
                // With one threshold, it would turn back after the first point of healing.
                context[healthLow] = arena.Health < ((bool)context[healthLow] ? 80 : 30);
                context[atSafeZone] = arena.FighterIsSafe;
                context[enemyCount] = arena.EnemyCount;
            },
        });
    }

    static Domain CreateDomain(Arena arena, Instance goap)
    {
        using (var builder = new DomainBuilder(goap))
        {
            builder.AddFlag("health_low");
            builder.AddFlag("at_safe_zone");
            builder.AddWhole("enemy_count", start: 3, max: 100);
            builder.AddAction(new Attack(arena));
            builder.AddAction(new Flee());
            builder.AddGoal(new Goal("survive") {
                When = { "health_low" },
                Wants = { "at_safe_zone" },
                Priority = 10,
            });
            builder.AddGoal(
                new Goal("clear_enemies") { Wants = { "enemy_count == 0" }, Priority = 1 });
            return builder.Build();
        }
    }
}
}
