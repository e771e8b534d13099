import { CHINESE } from "./chinese.ts";
import type { Wording } from "./wording.ts";

/** A simplified character of chinese.ts, then its traditional form there, after OpenCC (Apache-2.0). */
const PAIRS = `
  专專 个個 为為 么麼 习習 书書 于於 从從 们們 会會 儿兒 关關 兴興 写寫 冲衝 决決 凉涼 几幾 刚剛 别別 剧劇
  动動 劲勁 劳勞 势勢 单單 却卻 历歷 压壓 叙敘 号號 后後 吓嚇 吗嗎 听聽 团團 围圍 圆圓 场場 坏壞 坚堅 处處
  够夠 头頭 实實 审審 宽寬 对對 带帶 开開 张張 强強 总總 悬懸 惊驚 惨慘 惯慣 戏戲 担擔 换換 据據 断斷
  无無 旧舊 时時 条條 来來 松鬆 样樣 欢歡 气氣 汉漢 没沒 涂塗 温溫 满滿 点點 烦煩 爱愛 环環 画畫 瘾癮 着著
  种種 稳穩 笔筆 紧緊 线線 细細 终終 绍紹 结結 绕繞 给給 继繼 续續 绷繃 联聯 胆膽 脉脈 腻膩 节節 荐薦 虽雖
  见見 观觀 规規 视視 觉覺 认認 让讓 记記 讲講 设設 识識 诉訴 话話 该該 说說 请請 读讀 课課 谁誰 调調 谢謝
  贯貫 赶趕 转轉 轻輕 边邊 过過 还還 这這 进進 连連 铁鐵 铺鋪 错錯 长長 门門 问問 闲閒 间間 闷悶 闻聞 难難
  静靜 页頁 顺順 题題 风風 饭飯 鲜鮮 龙龍`;

const FORMS = new Map(
  PAIRS.trim()
    .split(/\s+/)
    .map((pair) => [pair[0], pair[1]]),
);

export const TRADITIONAL_CHINESE: Wording = JSON.parse(
  Array.from(JSON.stringify(CHINESE), (character) => FORMS.get(character) ?? character).join(""),
);
