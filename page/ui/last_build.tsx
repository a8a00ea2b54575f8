import { choice } from "../data/address";
import { counted, seconds } from "../data/words";
import { usePage } from "./hooks";
import { Link, Prose } from "./parts";

export function LastBuild() {
  const { all, shown } = usePage();
  const { count = 0, slowest = [] } = all.summary?.last_build ?? {};
  const steps = slowest.filter((step) => shown.ids?.has(step.asset) ?? true);
  return (
    <main class="pane">
      <p>
        The last build took {counted(count, "step")}. Here are {counted(steps.length, "step")} of those, the slowest
        first.
      </p>
      <table>
        <tr>
          {["Asset", "Step", "Result", "Time", "Why"].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
        {steps.map((step) => (
          <tr key={step.asset + step.step}>
            <td>
              <Link to={{ ...choice({ asset: step.asset }), tab: "assets" }}>
                {all.assets.get(step.asset)?.alias ?? step.asset}
              </Link>
            </td>
            <td>{step.step}</td>
            <td>{step.result}</td>
            <td>{seconds(step.seconds)}</td>
            <td>
              <Prose text={step.reason} />
            </td>
          </tr>
        ))}
      </table>
    </main>
  );
}
