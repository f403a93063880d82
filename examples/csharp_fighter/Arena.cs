using System;
using System.Collections.Generic;
using Goap;

namespace IdleFighter
{
// The game itself, which knows nothing of goals or plans. It rounds as the C++ one does.
sealed class Arena : Entities
{
    public const Entity Fighter = (Entity)1;
    public static readonly Vec3 SafeZone = new Vec3(3, 9, 0);

    const float Width = 30, Height = 18, SafeRadius = 1.5f, EnemySight = 7, EnemyReach = 1;
    // These three are per second.
    const float EnemySpeed = 1.5f, EnemyDamage = 5, Healing = 10;
    const int LullInFrames = 150;

    readonly List<Enemy> enemies = new List<Enemy>();
    Vec3 fighter = SafeZone;
    Entity last = Fighter;
    int lull;
    ulong random = 2026;

    public float Health { get; private set; } = 100;
    public int Wave { get; private set; }
    public int EnemyCount => enemies.Count;
    public bool FighterIsSafe => Distance(fighter, SafeZone) <= SafeRadius;

    // Enemies chase and hit, the fighter heals, and a new wave follows a cleared one.
    public void Update(double seconds)
    {
        if (FighterIsSafe) Health = Math.Min(100, Health + Healing * (float)seconds);
        foreach (Enemy enemy in enemies)
        {
            float distance = Distance(enemy.Position, fighter);
            bool hunts = distance < EnemySight && !FighterIsSafe;
            if (hunts && distance <= EnemyReach)
                Health -= EnemyDamage * (float)seconds;
            else
                enemy.Walk(hunts ? fighter : enemy.Lair, EnemySpeed * seconds);
        }
        if (enemies.Count == 0 && --lull <= 0) StartWave();
    }

    // Returns whether the blow defeats the enemy.
    public bool Strike(Entity entity)
    {
        Enemy enemy = Find(entity);
        return --enemy.BlowsLeft == 0 && enemies.Remove(enemy);
    }

    public override bool TryGetPosition(Entity entity, out Vec3 position)
    {
        Enemy enemy = Find(entity);
        position = enemy != null ? enemy.Position : fighter;
        return enemy != null || entity == Fighter;
    }

    // Only the fighter has an agent.
    public override void SetPosition(Entity entity, Vec3 position) => fighter = position;

    public override void Query(Area area, List<Neighbor> found)
    {
        foreach (Enemy enemy in enemies)
        {
            found.Add(new Neighbor { Entity = enemy.Entity, Position = enemy.Position });
        }
    }

    Enemy Find(Entity entity)
    {
        foreach (Enemy enemy in enemies)
        {
            if (enemy.Entity == entity) return enemy;
        }
        return null;
    }

    void StartWave()
    {
        ++Wave;
        lull = LullInFrames;
        for (int i = 0; i < 3 + Wave / 15; ++i)
        {
            var lair = new Vec3(Between(12, Width - 1), Between(1, Height - 1), 0);
            enemies.Add(new Enemy { Entity = ++last, Position = lair, Lair = lair });
        }
    }

    // SplitMix64.
    float Between(float low, float high)
    {
        ulong bits = random += 0x9e3779b97f4a7c15;
        bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
        double fraction = ((bits ^ bits >> 31) >> 11) / (double)(1L << 53);
        return low + (high - low) * (float)fraction;
    }

    static float Distance(Vec3 a, Vec3 b) => (float)Math.Sqrt(
        (a.X - b.X) * (a.X - b.X) + (a.Y - b.Y) * (a.Y - b.Y));

    sealed class Enemy
    {
        const double FloatEpsilon = 1.0 / (1 << 23);

        public Entity Entity;
        public Vec3 Position, Lair;
        public int BlowsLeft = 4;

        public void Walk(Vec3 to, double way)
        {
            double x = Position.X, y = Position.Y, dx = to.X - x, dy = to.Y - y;
            double distance = Math.Sqrt(dx * dx + dy * dy);
            if (distance <= FloatEpsilon * Math.Sqrt(x * x + y * y)) return;
            double part = Math.Min(distance, way) / distance;
            Position = new Vec3((float)(x + dx * part), (float)(y + dy * part), 0);
        }
    }
}
}
