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
    public void Order(SquadOrderKind kind, Vec3 position, Vec3 heading = default, int first = 1,
        int last = int.MaxValue)
    {
        var order = new goap_squad_order_options {
            size = (uint)sizeof(goap_squad_order_options),
            kind = (uint)kind,
            position = position,
            heading = heading,
            first = Native.Exact(first),
            last = Native.Exact(last),
        };
        crowd.Check(Native.goap_squad_order(crowd.Goap, crowd.Handle, number, &order));
    }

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
