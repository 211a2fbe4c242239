import { d3 } from "./d3.js";
import { setStyle } from "./dom.js";

const SANS = 'Inter, "Noto Sans", sans-serif';
const SERIF = '"Source Serif 4", "Noto Serif", serif';

const THEMES = {
  light: {
    background: "#fbfcfe",
    ink: "#0f172a",
    muted: "#5a667a",
    rule: "#e2e7ef",
    neutral: "#b9c2d0",
    palette: "#2f62f0 #f2643d #10a688 #8c55e8 #eeab16 #e5498d #22aadd #74ad2c #a8683f #4d5f82",
    displayFont: SANS,
    displayWeight: 700,
  },
  dark: {
    background: "#0c111d",
    ink: "#f4f6fb",
    muted: "#98a3b8",
    rule: "#232b3d",
    neutral: "#46516a",
    palette: "#5b93ff #ff8562 #35d3ab #ad8aff #ffc94d #ff72ab #55d0f5 #a5d95b #d6a27c #a3b1d1",
    displayFont: SANS,
    displayWeight: 700,
  },
  editorial: {
    background: "#f8f2e7",
    ink: "#221d18",
    muted: "#6c6256",
    rule: "#e2d8c6",
    neutral: "#c4b8a4",
    palette: "#c23b2a #1f5578 #d99a2b #3d8672 #7a4a7d #dd8168 #6ba3bf #868f3c #8a5d3b #55565e",
    displayFont: SERIF,
    displayWeight: 600,
  },
};

/** The Lab lightness beyond which a colour is lost against a light or a dark background. */
const LIGHTNESS_LIMITS = { shape: { light: 76, dark: 50 }, text: { light: 45, dark: 60 } };

const { vars } = htmlVideo;
const base = THEMES[/** @type {keyof typeof THEMES} */ (vars.theme)];

/**
 * The colour itself, or its nearest shade that stands out from the background.
 * @param {string} color
 * @param {keyof typeof LIGHTNESS_LIMITS} [use]
 */
export function legible(color, use = "text") {
  const shade = d3.lab(color);
  const { light, dark } = LIGHTNESS_LIMITS[use];
  shade.l = d3.lab(base.background).l > 50 ? Math.min(shade.l, light) : Math.max(shade.l, dark);
  return shade.formatHex();
}

/**
 * Puts the brand colour first and drops the colour most easily mistaken for it.
 * @param {string[]} colors
 * @param {string} brandColor
 */
function withBrand(colors, brandColor) {
  const brand = d3.lab(legible(brandColor, "shape"));
  const lookalike = d3.least(colors, (color) => {
    const { l, a, b } = d3.lab(color);
    return Math.hypot(l - brand.l, a - brand.a, b - brand.b);
  });
  return [brand.formatHex(), ...colors.filter((color) => color !== lookalike)];
}

const ownColors = base.palette.split(" ");
const palette = vars.brand_color ? withBrand(ownColors, String(vars.brand_color)) : ownColors;

export const theme = { ...base, palette, accent: palette[0] };

/**
 * Gives each name a colour. With a highlight, that name has the accent and the rest recede.
 * @param {string[]} names
 * @param {string} [highlight]
 * @returns {(name: string) => string}
 */
export function seriesColors(names, highlight) {
  if (!highlight) {
    const tints = palette.map((color) => d3.interpolateLab(color, theme.background)(0.42));
    return d3.scaleOrdinal(names, [...palette, ...tints]);
  }
  if (!names.includes(highlight)) {
    throw new Error(`highlight: "${highlight}" is not in the data. Use one of its names.`);
  }
  return (name) => (name === highlight ? theme.accent : theme.neutral);
}

/**
 * Browsers do not say which fonts they have, but a missing one measures the same as any fallback.
 * @param {string} family
 */
function isInstalled(family) {
  const context = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  /** @param {string} families */
  function widthIn(families) {
    context.font = `100px ${families}`;
    // The space and the digits are for fonts that have no Latin letters.
    return context.measureText("Wide milk 0123").width;
  }
  return ["monospace", "serif"].some(
    (fallback) => widthIn(fallback) !== widthIn(`${CSS.escape(family)}, ${fallback}`),
  );
}

/** Publishes the theme as CSS variables, and resolves once its fonts can be measured. */
export async function applyTheme() {
  const chosenFont = vars.font_file ? "Brand" : vars.font;
  const preferred = chosenFont ? `${CSS.escape(String(chosenFont))}, ` : "";
  setStyle(document.documentElement, {
    "--background": theme.background,
    "--ink": theme.ink,
    "--muted": theme.muted,
    "--rule": theme.rule,
    "--neutral": theme.neutral,
    "--accent": theme.accent,
    "--accent-text": legible(theme.accent),
    "--text-font": preferred + SANS,
    "--display-font": preferred + theme.displayFont,
    "--display-weight": theme.displayWeight,
  });
  if (vars.font_file) {
    const source = `url(${JSON.stringify(vars.font_file)})`;
    const face = await new FontFace("Brand", source, { weight: "100 900" }).load().catch(() => {
      throw new Error("font_file: could not be read as a font. Use a woff2, ttf or otf file.");
    });
    document.fonts.add(face);
  }
  await Promise.all(Array.from(document.fonts, (face) => face.load()));
  if (vars.font && !vars.font_file && !isInstalled(String(vars.font))) {
    throw new Error(
      `font: "${vars.font}" is not installed. Use Inter, Source Serif 4 or an installed family, or give the font's file as font_file.`,
    );
  }
}
