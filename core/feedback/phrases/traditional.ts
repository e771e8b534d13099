import { CHINESE } from "./chinese.ts";
import type { Phrasebook } from "./wording.ts";

/** A simplified character of the phrases, then its traditional form there, after OpenCC (Apache-2.0). */
const PAIRS = `
  专專 东東 丢丟 两兩 丧喪 个個 为為 么麼 习習 书書 乱亂 争爭 于於 亲親 从從 仓倉 们們 价價 会會 传傳 伤傷 体體
  儿兒 关關 兴興 内內 写寫 冲衝 决決 准準 凉涼 凑湊 几幾 刚剛 别別 剑劍 剧劇 劝勸 动動 劲勁 劳勞 势勢 单單 占佔
  却卻 历歷 厉厲 压壓 厌厭 发發 变變 叙敘 台臺 号號 后後 吓嚇 吗嗎 听聽 哑啞 哟喲 唠嘮 啰囉 团團 围圍 圆圓 场場
  坏壞 垫墊 声聲 处處 够夠 头頭 宁寧 实實 审審 宽寬 对對 布佈 带帶 帼幗 庆慶 应應 废廢 开開 张張 弹彈 强強 当當
  怀懷 总總 恼惱 悬懸 惊驚 惨慘 惫憊 惯慣 愿願 戏戲 扫掃 抢搶 担擔 拨撥 挣掙 换換 据據 摆擺 摇搖 撑撐 数數 断斷
  无無 旧舊 时時 显顯 晕暈 暂暫 机機 条條 来來 极極 枪槍 样樣 横橫 欢歡 气氣 汉漢 没沒 注註 涂塗 温溫 满滿 点點
  烦煩 爱愛 爷爺 犹猶 环環 现現 画畫 畅暢 盖蓋 着著 确確 祸禍 离離 种種 稳穩 穷窮 窝窩 笔筆 简簡 系係 紧緊 线線
  细細 终終 绍紹 经經 结結 绕繞 给給 绝絕 继繼 续續 绷繃 联聯 胜勝 脉脈 脑腦 脱脫 脸臉 腻膩 腾騰 节節 茧繭 获穫
  蕴蘊 虽雖 蜗蝸 补補 见見 观觀 规規 视視 觉覺 触觸 认認 讨討 让讓 记記 讲講 许許 论論 设設 证證 评評 识識 诉訴
  词詞 话話 该該 语語 说說 读讀 课課 谁誰 调調 谜謎 谢謝 谱譜 败敗 账賬 贯貫 贵貴 费費 资資 赏賞 赶趕 转轉 轮輪
  轻輕 边邊 过過 运運 还還 这這 进進 连連 适適 郁鬱 里裡 铺鋪 错錯 键鍵 镜鏡 长長 门門 问問 闲閒 间間 闷悶 闹鬧
  闺閨 闻聞 阳陽 阴陰 阵陣 陈陳 险險 随隨 难難 静靜 韵韻 页頁 顺順 须鬚 题題 风風 飞飛 饼餅 馅餡 马馬 骚騷 鲜鮮
  龙龍`;

const FORMS = new Map(
  PAIRS.trim()
    .split(/\s+/)
    .map((pair) => [pair[0], pair[1]]),
);

export const TRADITIONAL_CHINESE: Phrasebook = JSON.parse(
  Array.from(JSON.stringify(CHINESE), (character) => FORMS.get(character) ?? character).join(""),
);
