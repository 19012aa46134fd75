/** The licences of everything that the built site and command line contain. */
import fs from "node:fs";
import path from "node:path";

const TOOLCHAIN = process.env.ROOTECHO_TOOLCHAIN ?? "build/toolchain";
const HEADER_LIBRARIES =
  /^(emscripten|eigen|nlohmann_json|cereal|magic_enum|libboost-headers|fast_float|cli11|xsimd)-\d/;
// The QR code generator keeps its licence in Readme.markdown.
const LICENCE_FILES = /^(licen[cs]e|copying|readme\.markdown)/i;
const FONTS = ["node_modules/inter-ui", "node_modules/lucide-static"];

/** @param {string} folder */
const entriesOf = (folder) => (fs.existsSync(folder) ? fs.readdirSync(folder).sort() : []);
/** @param {string} file */
const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

/** @type {(title: string, folder: string) => string} */
function notice(title, folder) {
  const texts = entriesOf(folder)
    .filter((name) => LICENCE_FILES.test(name) && fs.statSync(path.join(folder, name)).isFile())
    .map((name) => fs.readFileSync(path.join(folder, name), "utf8").trim());
  return [`==== ${title} ====`, ...texts].join("\n\n");
}

/** @type {(target: string, bundledFiles: Iterable<string>) => void} */
export function writeNotices(target, bundledFiles) {
  const bundled = [...bundledFiles].flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  const npm = [...new Set([...bundled, ...FONTS])].sort().map((folder) => {
    const { name, version, license } = readJson(`${folder}/package.json`);
    return notice(`${name} ${version} (${license})`, folder);
  });
  const conda = entriesOf(`${TOOLCHAIN}/env/conda-meta`)
    .filter((file) => HEADER_LIBRARIES.test(file))
    .map((file) => {
      const { name, version, license, extracted_package_dir } = readJson(`${TOOLCHAIN}/env/conda-meta/${file}`);
      return notice(`${name} ${version} (${license})`, `${extracted_package_dir}/info/licenses`);
    });
  const sources = [`${TOOLCHAIN}/sources`, "build/wasm/_deps"].flatMap((folder) =>
    entriesOf(folder)
      .filter((name) => !name.endsWith("build"))
      .map((name) => notice(name, `${folder}/${name}`)),
  );
  fs.writeFileSync(target, `${[notice("RootEcho", "."), ...sources, ...conda, ...npm].join("\n\n\n")}\n`);
}
