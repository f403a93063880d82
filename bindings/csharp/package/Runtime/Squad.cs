namespace Goap
{
/// <summary>Entities with one memory and one leader. They join by `World.SetSquad`.</summary>
public unsafe struct Squad
{
    readonly Crowd crowd;
    readonly ulong number;

    internal Squad(Crowd crowd, ulong number)
    {
        this.crowd = crowd;
        this.number = number;
    }

    /// <param name="heading">The way that a formation faces. By default along the x axis.</param>
    /// <param name="first">The first rank that it is for. The leader's is 0.</param>
    /// <param name="last">The last rank that it is for.</param>
    /// <param name="target">The order is taken back when this is gone from the world.</param>
    /// <param name="during">
    /// It is also taken back when the pending order of this rank's member is answered or replaced.
    /// </param>
    public void Order(SquadOrderKind kind, Vec3 position, Vec3 heading = default, int first = 1,
        int last = int.MaxValue, Entity target = Entity.None, int? during = null)
    {
        var order = new goap_squad_order_options {
            size = (uint)sizeof(goap_squad_order_options),
            kind = (uint)kind,
            position = position,
            heading = heading,
            first = Native.Exact(first),
            last = Native.Exact(last),
            target = target,
            during = during.HasValue ? Native.Exact(during.Value) : 0,
        };
        crowd.Check(Native.goap_squad_order(crowd.Goap, crowd.Handle, number, &order));
    }

    /// <summary>
    /// Answers for a member, with `Done` or `Failed`. Unless it has an order that is not done, this
    /// warns and returns false.
    /// </summary>
    public bool Answer(Entity member, SquadAnswer answer) => crowd.Instance.TryAloud(
        Native.goap_squad_answer(crowd.Goap, crowd.Handle, number, member, (uint)answer));

    /// <summary>Tells all members where something is.</summary>
    public void Report(Sighting sighting) => crowd.Check(
        Native.goap_squad_report(crowd.Goap, crowd.Handle, number, &sighting));

    public bool TryRecall(Entity entity, out Sighting sighting)
    {
        Sighting found = default;
        bool known = crowd.Instance.Try(
            Native.goap_squad_recall(crowd.Goap, crowd.Handle, number, entity, &found),
            Status.NotFound);
        sighting = found;
        return known;
    }

    /// <param name="name">One of the world's `Figures`.</param>
    public Figure GetFigure(string name)
    {
        using (Loan loan = Loan.Take())
        {
            Figure figure;
            crowd.Check(Native.goap_squad_figure(
                crowd.Goap, crowd.Handle, number, loan.Text(name), &figure));
            return figure;
        }
    }
}
}
