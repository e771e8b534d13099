import { CHINESE } from "./chinese.ts";
import type { Phrasebook } from "./wording.ts";

/** A simplified character of the phrases, then its traditional form there, after OpenCC (Apache-2.0). */
const PAIRS = `
  专專 东東 丢丟 两兩 丧喪 个個 为為 么麼 乐樂 习習 书書 乱亂 争爭 于於 亲親 从從 仓倉 们們 会會 传傳 伤傷 儿兒
  关關 兴興 内內 写寫 冲衝 决決 准準 凉涼 凑湊 几幾 刚剛 别別 剑劍 剧劇 劝勸 动動 劲勁 劳勞 势勢 单單 卖賣 占佔
  却卻 历歷 厉厲 压壓 厌厭 发發 变變 叙敘 台臺 号號 后後 吓嚇 吗嗎 听聽 周週 哑啞 哟喲 唠嘮 啰囉 团團 围圍 图圖
  圆圓 场場 坏壞 坚堅 垫墊 声聲 处處 备備 够夠 头頭 学學 宁寧 实實 审審 宽寬 对對 岁歲 布佈 帅帥 带帶 帼幗 庆慶
  应應 废廢 开開 张張 弹彈 强強 当當 总總 恼惱 悬懸 惊驚 惨慘 惫憊 惬愜 惯慣 愈癒 愿願 戏戲 扫掃 扬揚 抢搶 报報
  担擔 拨撥 挣掙 换換 据據 摆擺 摇搖 撑撐 斗鬥 断斷 无無 旧舊 时時 显顯 晕暈 机機 条條 来來 松鬆 极極 枪槍 样樣
  横橫 欢歡 气氣 汉漢 没沒 注註 涂塗 温溫 满滿 点點 烦煩 爱愛 爷爺 犹猶 猫貓 环環 现現 电電 画畫 瘾癮 盖蓋 着著
  祸禍 离離 种種 稳穩 穷窮 窝窩 笔筆 签籤 简簡 系係 紧緊 线線 细細 终終 绍紹 经經 结結 绕繞 给給 绝絕 继繼 续續
  绷繃 联聯 胆膽 胜勝 脉脈 脑腦 脸臉 腻膩 腾騰 节節 茧繭 荐薦 蕴蘊 虽雖 蜗蝸 补補 装裝 见見 观觀 规規 视視 觉覺
  认認 讨討 让讓 记記 讲講 许許 论論 设設 证證 识識 诉訴 词詞 话話 该該 说說 请請 读讀 课課 谁誰 调調 谜謎 谢謝
  谱譜 败敗 账賬 贯貫 费費 资資 赏賞 赖賴 赞贊 赶趕 转轉 轮輪 轻輕 边邊 过過 运運 还還 这這 进進 连連 适適 郁鬱
  里裡 铁鐵 铺鋪 错錯 键鍵 镜鏡 长長 门門 问問 闲閒 间間 闷悶 闹鬧 闺閨 闻聞 队隊 阳陽 阴陰 阵陣 陈陳 险險 随隨
  难難 静靜 韵韻 页頁 顺順 须鬚 题題 风風 飞飛 饭飯 饼餅 馅餡 馆館 马馬 骚騷 鲜鮮 龙龍
  语語 数數 脱脫`;

const FORMS = new Map(
  PAIRS.trim()
    .split(/\s+/)
    .map((pair) => [pair[0], pair[1]]),
);

export const TRADITIONAL_CHINESE: Phrasebook = JSON.parse(
  Array.from(JSON.stringify(CHINESE), (character) => FORMS.get(character) ?? character).join(""),
);
