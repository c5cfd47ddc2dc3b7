fn surface(in: Surface) -> Surface {
    var out = in;
    out.glow = 0.45;
    return out;
}
