// Chart.js comes as a classic script, which makes this global.
declare const Chart: typeof import("chart.js").Chart;
